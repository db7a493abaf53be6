// Reads Copilot's list of the sessions that are open in any terminal.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { type Cache, readJsonCached } from '../../core/system/cache.ts';
import { isSameProcess } from '../../core/system/processes.ts';
import type { ObserverContext } from '../agent.ts';
import { logOf, sessionDirOf } from './files.ts';

const listSchema = lazy(() => z.record(z.string(), lenient(z.object({ working: z.boolean() }))));

function readList(configDir: string | null, cache: Cache): z.infer<ReturnType<typeof listSchema>> {
  return readJsonCached(`${configDir}/open-sessions-state.json`, listSchema, cache) ?? {};
}

export function isFlaggedWorking({ id, info }: StoredSession, cache: Cache): boolean {
  return readList(info.configDir, cache)[id]?.working ?? false;
}

/**
 * The sessions that have fired no hook: those before their first prompt, and those from before the install. Their
 * `cwd` is empty, since only the workspace file has it.
 */
export function findUnhookedSessions(context: ObserverContext): StoredSession[] {
  return context.configDirs.flatMap((configDir) =>
    Object.keys(readList(configDir, context.cache)).flatMap((id) => findOwner(id, configDir, context) ?? []),
  );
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
