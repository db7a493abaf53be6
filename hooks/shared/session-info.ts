// What every agent's translator needs.
import type { EventOf, SessionInfo } from '../../core/model/events.ts';
import { resolveUserPath } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import { terminalVariables } from '../../core/system/terminal-env.ts';

export function infoOfProcess(pid: number, cwd: string | undefined, system: System): SessionInfo {
  return {
    cwd: cwd ?? system.paths.userHome,
    pid,
    // Elsewhere the lookup costs a `ps`, and the event's own time serves to tell a reused pid.
    startTicks: system.platform === 'linux' ? system.findProcess([pid]).get(pid)?.startTicks : undefined,
    launch: 'attended',
    configDir: null,
    transcript: null,
    title: null,
    terminal: terminalVariables(system.env),
  };
}

export function dirFrom(named: string | undefined, fallback: string, { paths }: System): string {
  return resolveUserPath(named || fallback, paths.userHome);
}

/** For agents that name no cause: goes by the HTTP status or the words in the message. */
export function failureReason(text: string): EventOf<'failed'>['reason'] {
  if (/\b429\b|rate.?limit|usage.?limit|quota/i.test(text)) return 'limit';
  if (/\b40[13]\b|unauthori[sz]ed|api key/i.test(text)) return 'login';
  if (/\b402\b|billing/i.test(text)) return 'billing';
  return /\b5\d\d\b|overloaded/i.test(text) ? 'server' : 'failure';
}

/** The sentence inside an API's JSON error, where an agent passes the whole of it on. */
export function innerMessage(text: string): string {
  return /"message": ?"((?:[^"\\]|\\.)+)"/.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') ?? text;
}
