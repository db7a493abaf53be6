// Helpers that the agents' translators, plugins and setups share.
import { excerpt } from '../../core/base/text.ts';
import type { EventOf, SessionEvent, SessionInfo } from '../../core/model/events.ts';
import { resolveUserPath } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import { terminalVariables } from '../../core/system/terminal-env.ts';

const LONGEST_HOOK_DELAY_MS = 5000;

/** The session info that is the same for every agent, with defaults for the caller to override. */
export function readSessionInfo(pid: number, cwd: string | undefined, system: System): SessionInfo {
  return {
    cwd: cwd ?? system.paths.userHome,
    pid,
    // Outside Linux this lookup costs a `ps`, so there the event's own time is used to detect a reused pid.
    startTicks: system.platform === 'linux' ? system.findProcesses([pid]).get(pid)?.startTicks : undefined,
    launch: 'attended',
    configDir: null,
    transcript: null,
    title: null,
    terminal: terminalVariables(system.env),
  };
}

/**
 * When a hook was fired, for one that the agent does not wait for, and which may therefore start after what followed
 * it. `at` is its start, and `stated` the time in its payload, which counts only if it is a little earlier.
 */
export function firedAt(at: number, stated = at): number {
  return stated < at && at - stated < LONGEST_HOOK_DELAY_MS ? stated : at;
}

export function resolveDir(named: string | undefined, fallback: string, { paths }: System): string {
  return resolveUserPath(named || fallback, paths.userHome);
}

/** Guesses the cause of a failure from its HTTP status or wording, for agents that give no error code. */
export function failureReason(text: string): EventOf<'failed'>['reason'] {
  if (/\b429\b|rate.?limit|usage.?limit|quota/i.test(text)) return 'limit';
  if (/\b40[13]\b|unauthori[sz]ed|authentication|api key/i.test(text)) return 'login';
  if (/\b402\b|billing/i.test(text)) return 'billing';
  return /\b5\d\d\b|overloaded|server.error/i.test(text) ? 'server' : 'failure';
}

/** A failed turn, for an agent that gives a code of its own and the API's message. */
export function failureOf(code: string | undefined, message: string | undefined, at: number): SessionEvent {
  return {
    type: 'failed',
    at,
    reason: failureReason(`${code} ${message}`),
    detail: excerpt(message ?? code),
  };
}

/** Extracts the message from an API's JSON error, which some agents pass on whole. */
export function innerMessage(text: string): string {
  return /"message": ?"([^"\\]*(?:\\.[^"\\]*)*)"/.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') || text;
}
