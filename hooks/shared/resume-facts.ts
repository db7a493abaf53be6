// What a hook adds to any agent's record, so that the session can be listed and resumed once it has ended.
import type { HookRecord, SessionInfo } from '../../core/model/events.ts';
import { WERE_OPEN_FOR_MS } from '../../core/model/known-session.ts';
import { endOf, type StoredSession } from '../../core/store/event-log.ts';
import { resolveUserPath } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import type { Resumer } from '../agent.ts';

export function withResumeFacts(
  { id, event, info }: HookRecord,
  resumer: Resumer,
  system: System,
): HookRecord {
  const values = resumer.variables.map((name) => {
    const dir = system.env[name];
    return [name, dir ? resolveUserPath(dir, system.paths.userHome) : null] as const;
  });
  return {
    id,
    event:
      event.type === 'ended'
        ? { ...event, isCutOff: event.isCutOff ?? hasLostTerminal(info, system) }
        : event,
    info: { ...info, configEnv: Object.fromEntries(values) },
  };
}

/**
 * Most agents report a hang-up as they do a quit, but a hang-up has also taken their terminal away. A hook shares
 * that terminal, and is asked too: one that outlives its agent has another process for its parent.
 */
function hasLostTerminal({ pid, terminal }: SessionInfo, { findProcesses }: System): boolean {
  if (!terminal.TERM) return false;
  const running = [...findProcesses([pid, process.pid]).values()];
  return running.length > 0 && running.every(({ hasTerminal }) => hasTerminal === false);
}

/** Whether a session that is not running would be listed among those that were open. */
export function mayBeResumed(session: StoredSession, now: number): boolean {
  const { info, lastEventAt } = session;
  const wasOpen = endOf(session)?.isCutOff ?? !endOf(session);
  return wasOpen && info.launch === 'attended' && !info.script && now - lastEventAt < WERE_OPEN_FOR_MS;
}
