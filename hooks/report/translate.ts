// Records a script report (`claudebar report`), in which a script names its state directly.
import { excerpt } from '../../core/base/text.ts';
import { type HookRecord, type SessionEvent, UNNAMED_CALL } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { type State, STATES } from '../../core/model/states.ts';
import { isAlive, replaceEvents, type StoredSession } from '../../core/store/event-log.ts';
import type { Env } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import { terminalVariables } from '../../core/system/terminal-env.ts';
import { SETUPS } from '../agents.ts';
import { textRequest } from '../shared/requests/content.ts';
import { withRepository } from '../shared/reported-repository.ts';
import { readSessionInfo } from '../shared/session-info.ts';

/** The state names that `report` accepts. The last five are aliases, all but `done` from the cc-lights CLI. */
export const STATE_WORDS = new Map<string, State | 'ended'>([
  ...[...STATES, 'ended' as const].map((state) => [state, state] as const),
  ['done', 'ready'],
  ['idle', 'ready'],
  ['reset', 'ready'],
  ['offline', 'ended'],
  ['remove', 'ended'],
]);

/** A script's session has no pid, because each of its reports may come from a different process. */
const NO_PROCESS = 0;

export interface ScriptReport {
  state: State | 'ended';
  session?: string;
  agent?: string;
  title?: string;
  message?: string;
  task?: string;
  cwd?: string;
  tty?: string;
  /** Where the command was run. */
  caller: { cwd: string; tty?: string };
  ttlMs: number;
  /** Terminal variables that were given as flags. They override those from the environment. */
  terminal: Env;
}

function eventFor(state: State, message: string | undefined, at: number): SessionEvent {
  const detail = excerpt(message);
  switch (state) {
    case 'permission':
    case 'waiting': {
      const ask = {
        reason: state === 'permission' ? 'approval' : 'question',
        call: UNNAMED_CALL,
        detail,
        request: message ? textRequest(state === 'permission' ? 'command' : 'question', message) : undefined,
      } as const;
      return { type: 'asked', at, actor: null, ask, reminder: false };
    }
    case 'error':
      return { type: 'failed', at, reason: null, detail };
    case 'ready':
      return { type: 'finished', at, background: null, lastWords: lastWordsOf(message) };
    case 'working':
      return { type: 'woke', at, returned: null };
  }
}

/** The id of the agent's session that the script runs in, if it runs in one. */
function agentSessionId(env: Env): string | undefined {
  const variables = Object.values(SETUPS).flatMap(({ sessionVariables = [] }) => sessionVariables);
  return variables.map((name) => env[name]).find(Boolean);
}

function kindOf(event: SessionEvent): string {
  return event.type === 'asked' ? event.ask.reason : event.type;
}

/**
 * The agent, title, task, folder and terminal carry over from the previous report unless this one gives them.
 * The message and the expiry do not. Repeating a state keeps the time at which that state began.
 */
export function recordScriptReport(report: ScriptReport, system: System): void {
  const { state, session, agent, title, message, task, cwd, tty, caller, ttlMs, terminal } = report;
  const now = system.now();
  const id = session || agentSessionId(system.env) || tty || caller.tty || cwd || caller.cwd;

  const revise = (stored: StoredSession | undefined): HookRecord | undefined => {
    if (state === 'ended') return undefined;
    const earlier = stored && isAlive(stored, new Map(), now) ? stored : undefined;
    const event = eventFor(state, message, now);
    const last = earlier?.entries.at(-1)?.event;
    const info = {
      ...readSessionInfo(NO_PROCESS, cwd ?? earlier?.info.cwd ?? caller.cwd, system),
      title: title === undefined ? (earlier?.info.title ?? null) : excerpt(title),
      terminal: terminalVariables({
        ...(earlier && !tty ? earlier.info.terminal : { ...system.env, TTY: tty ?? caller.tty }),
        ...terminal,
      }),
      script: {
        agent: agent ?? earlier?.info.script?.agent ?? 'script',
        task: task === undefined ? (earlier?.info.script?.task ?? null) : excerpt(task),
        message: excerpt(message),
        expiresAt: now + ttlMs,
      },
    };
    const dated = last && kindOf(last) === kindOf(event) ? { ...event, at: Math.min(last.at, now) } : event;
    return withRepository({ id, info, event: dated }, system);
  };
  replaceEvents(system.paths, 'report', id, revise, now);
}
