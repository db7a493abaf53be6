// Finds the sessions that have fired no hook: those before their first prompt, and those from before the install.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { readJsonCached } from '../../core/system/cache.ts';
import { isSameProcess } from '../../core/system/processes.ts';
import type { ObserverContext } from '../agent.ts';
import { logOf, sessionDirOf } from './files.ts';

const openSessionsSchema = lazy(() => z.record(z.string(), z.unknown()));

/** Their `cwd` is empty, since only the workspace file has it. */
export function findUnhookedSessions(context: ObserverContext): StoredSession[] {
  return context.configDirs.flatMap((configDir) => {
    const listed = readJsonCached(`${configDir}/open-sessions-state.json`, openSessionsSchema, context.cache);
    return Object.keys(listed ?? {}).flatMap((id) => findOwner(id, configDir, context) ?? []);
  });
}

/** A lock file names the session's process. It stays after a kill, as does the entry in the list. */
function findOwner(
  id: string,
  configDir: string,
  { cache, stored, findProcesses }: ObserverContext,
): StoredSession | undefined {
  const dir = sessionDirOf(configDir, id);
  for (const name of cache.sources.listDir(dir)) {
    const pid = Number(/^inuse\.(\d+)\.lock$/.exec(name)?.[1]);
    if (!pid || stored.some((session) => session.id === id && session.info.pid === pid)) continue;
    const running = findProcesses([pid]).get(pid);
    const lockedAt = running && cache.sources.statOf(`${dir}/${name}`)?.mtimeMs;
    if (!lockedAt || !isSameProcess({ pid, seenAt: lockedAt }, running)) continue;
    const transcript = logOf(configDir, id);
    const info = {
      cwd: '',
      pid,
      launch: 'attended',
      configDir,
      transcript,
      title: null,
      terminal: {},
    } as const;
    // What the log has from before the lock is about an earlier process.
    const event = { type: 'started', at: Math.floor(lockedAt), replaces: false } as const;
    return { agent: 'copilot', id, info, entries: [{ name, event }], lastEventAt: event.at };
  }
  return undefined;
}
