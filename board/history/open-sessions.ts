// What is remembered of each session while it is open.
import type { Evidence } from '../../core/model/evidence.ts';
import {
  isSameState,
  type KnownProcess,
  type LaunchFacts,
  type OpenSession,
  summaryOf,
} from '../../core/model/known-session.ts';
import type { Session } from '../../core/model/session.ts';
import { type ProcessInfo, startStampOf } from '../../core/system/processes.ts';
import { isAgentName, RESUMERS } from '../../hooks/agents.ts';
import type { ReadContext } from '../context.ts';

/** An id becomes an argument of the agent's command, so it must not be able to pass for a flag. */
const RESUMABLE_ID = /^\w[\w.:-]*$/;

export function openSessionOf(
  session: Session,
  evidence: Evidence | undefined,
  earlier: (Pick<OpenSession, 'summary' | 'launch'> & Partial<OpenSession>) | undefined,
  context: ReadContext,
): OpenSession {
  const summary = summaryOf(session);
  const since = earlier && isSameState(earlier.summary, summary) ? earlier.summary.since : summary.since;
  // Some agents tell nothing of a resumed conversation until its next prompt.
  const { title, prompt } = summary.title || summary.prompt || !earlier ? summary : earlier.summary;
  const start = evidence?.info.script ? undefined : evidence?.processStart;
  // An agent has no conversation to resume before the first prompt.
  const hasConversation = Boolean(
    earlier?.launch ??
    (session.title || session.prompt || session.isResumed || session.state !== 'ready' || session.reason),
  );
  return {
    summary: { ...summary, since, title, prompt },
    process: evidence && start ? { pid: evidence.info.pid, start } : null,
    clientShells: evidence?.client ? findClientShells(evidence, earlier?.clientShells ?? [], context) : [],
    launch: evidence && hasConversation ? launchFactsOf(evidence) : null,
  };
}

/**
 * Null for a script, a run that nobody attends, a teammate, which only its lead can start, and an editor's
 * conversation, which only the editor can open.
 */
export function launchFactsOf({ agent, id, info, lead, profile }: Evidence): LaunchFacts | null {
  if (
    !isAgentName(agent) ||
    info.script ||
    info.editor ||
    info.launch === 'unattended' ||
    lead ||
    !RESUMABLE_ID.test(id)
  )
    return null;
  const { variables, folder } = RESUMERS[agent];
  // Without a hook's record of the variables, only the directory that the agent's own files are in is known.
  const [variable] = variables;
  const inferred = variable && info.configDir ? { [variable]: profile ? info.configDir : null } : {};
  return {
    cwd: folder?.(info.cwd, info.transcript) ?? info.cwd,
    transcript: info.transcript,
    configDir: info.configDir,
    configEnv: info.configEnv ?? inferred,
    terminal: info.terminal,
  };
}

export function isRunning({ pid, start }: KnownProcess, { system, cache }: ReadContext): boolean {
  const running = system.findProcesses([pid], cache).get(pid);
  return running !== undefined && startStampOf(running) === start;
}

/**
 * A shared daemon ends a session in the same way whether its client was quit or lost its terminal. But the shell
 * that started the client outlives only a quit, after which it is forgotten here.
 */
function findClientShells(
  { client, info }: Evidence,
  earlier: KnownProcess[],
  context: ReadContext,
): KnownProcess[] {
  const shells = context.system
    .listTerminalProcesses(context.cache)
    .filter(({ name }) => name === client?.program)
    .flatMap(({ pid }) => {
      const { cwd, shell } = readClient(pid, context);
      return cwd === info.cwd && shell ? [shell] : [];
    });
  if (shells.length > 0) return shells;
  return earlier.some((shell) => isRunning(shell, context)) ? [] : earlier;
}

interface Client {
  cwd: string | undefined;
  shell: KnownProcess | undefined;
}

/** Cached: neither changes, and on macOS reading them costs an `lsof` and a `ps`. */
function readClient(pid: number, context: ReadContext): Client {
  const clients = context.cache.table<Client>('clients');
  const cached = clients.get(String(pid));
  if (cached) return cached;
  const client = { cwd: context.system.surroundingsOf(pid)?.cwd, shell: findShellAbove(pid, context) };
  clients.set(String(pid), client);
  return client;
}

/** The outermost ancestor that has a terminal. */
function findShellAbove(pid: number, context: ReadContext): KnownProcess | undefined {
  const lookUp = (wanted = 0): ProcessInfo | undefined => context.system.findProcesses([wanted]).get(wanted);
  const parent = lookUp(lookUp(pid)?.parent);
  if (!parent?.hasTerminal) return undefined;
  return findShellAbove(parent.pid, context) ?? { pid: parent.pid, start: startStampOf(parent) };
}
