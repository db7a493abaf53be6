// Finds the ended conversations that an agent has opened again without saying so. Codex and OpenCode fire no hook for
// a resumed conversation until its next prompt, and any agent can be held at a start-up dialog.
import path from 'node:path';
import type { EndedSession } from '../../core/model/known-session.ts';
import { isAgentName, RESUMERS } from '../../hooks/agents.ts';
import type { ReadContext } from '../context.ts';

/** The names under which an agent that is a script can be listed. */
const INTERPRETER = /^(node|bun|MainThread)/;
const POSSIBLE_ID = /^\w[\w-]{15,63}$/;

interface AgentProcess {
  /** Null for another program. */
  program: string | null;
  startedAt: number;
  /** Only the arguments that could be an id are kept, since a prompt can be an argument too. */
  ids: string[];
}

export function findReopened(ended: EndedSession[], context: ReadContext): Set<EndedSession> {
  if (ended.length === 0) return new Set();
  const processes = listAgentProcesses(context);
  return new Set(ended.filter((session) => processes.some((running) => hasOpened(running, session))));
}

function hasOpened({ program, startedAt, ids }: AgentProcess, { summary, launch }: EndedSession): boolean {
  const { agent, id, since } = summary;
  // An older process had the conversation before it ended, and still has its id in its arguments after a /clear.
  if (!isAgentName(agent) || startedAt < since) return false;
  const { command, readOpenedAt } = RESUMERS[agent];
  if (program !== command(id)[0]) return false;
  return ids.includes(id) || (readOpenedAt?.(id, launch) ?? 0) >= startedAt;
}

function listAgentProcesses({ system, cache }: ReadContext): AgentProcess[] {
  const programs = Object.values(RESUMERS).map(({ command }) => command('')[0]);
  const known = cache.table<AgentProcess>('agent processes');

  function read(pid: number, name: string): AgentProcess {
    const words = system.commandLine(pid);
    const names = [name, ...words.slice(0, 2).map((word) => path.basename(word))];
    const found = {
      program: programs.find((program) => names.includes(program)) ?? null,
      startedAt: system.findProcesses([pid]).get(pid)?.startedAt ?? 0,
      ids: words.map((word) => word.replace(/^--[\w-]+=/, '')).filter((word) => POSSIBLE_ID.test(word)),
    };
    known.set(String(pid), found);
    return found;
  }

  return system
    .listTerminalProcesses(cache)
    .map(({ pid, name }) => ({ pid, name: path.basename(name) }))
    .filter(({ name }) => programs.includes(name) || INTERPRETER.test(name))
    .map(({ pid, name }) => known.get(String(pid)) ?? read(pid, name));
}
