// Keeps an agent from answering a request by accident. One that sets out to can get around this, as it runs with
// the user's own rights.
import type { LoadedBoard } from '../../board/read.ts';
import type { AnswerSurface } from '../../core/model/answer.ts';
import type { ProcessInfo } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import { SETUPS } from '../../hooks/agents.ts';

export function isUnderAgent({ evidence }: LoadedBoard, system: System, surface: AnswerSurface): boolean {
  const sessions = [...evidence.values()].filter(({ info }) => !info.script);
  const setups = Object.values(SETUPS);
  const isAgent = ({ pid, name }: ProcessInfo): boolean =>
    sessions.some(({ info }) => info.pid === pid) ||
    setups.some(({ command }) => command === name.replace(/^\.|\.exe$/g, ''));
  if (readLineage(process.pid, system).some(isAgent)) return true;

  // A command that an agent has put in the background has lost its parents, but not its variables. A menu host
  // keeps those of whoever opened it, which may be an agent that ran install.
  const ids = setups.flatMap(({ sessionVariables = [] }) => sessionVariables).map((name) => system.env[name]);
  return surface !== 'menu' && sessions.some(({ id }) => ids.includes(id));
}

/** A process and all of its ancestors. */
function readLineage(pid: number, system: System): ProcessInfo[] {
  const info = system.findProcesses([pid]).get(pid);
  if (!info) return [];
  return [info, ...(info.parent > 0 && info.parent !== pid ? readLineage(info.parent, system) : [])];
}
