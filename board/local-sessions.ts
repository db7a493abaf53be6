// This machine's own sessions: every agent's evidence, and the state that follows from it.
import { hashedKey } from '../core/base/hashed-key.ts';
import type { Meter } from '../core/model/board.ts';
import { type BusyBarHints, NO_BUSYBAR_HINTS } from '../core/model/busybar-hints.ts';
import { deriveState } from '../core/model/derive-state.ts';
import type { Ask } from '../core/model/events.ts';
import type { Evidence } from '../core/model/evidence.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Problem } from '../core/model/problem.ts';
import type { Request } from '../core/model/request.ts';
import { type DerivedState, type ObservedSession, sessionKey } from '../core/model/session.ts';
import type { EventLog } from '../core/store/event-log.ts';
import { configDirsOf, type Manifest } from '../core/store/manifest.ts';
import { readRequest } from '../core/store/requests.ts';
import { paneKey, readTmuxWindows } from '../core/store/tmux-windows.ts';
import { type Cache, forAgentFiles } from '../core/system/cache.ts';
import { type ProcessInfo, startStampOf } from '../core/system/processes.ts';
import type { System } from '../core/system/system.ts';
import { readLastInputTime } from '../core/system/tty.ts';
import type { ObserverContext } from '../hooks/agent.ts';
import { listObservers } from '../hooks/agents.ts';
import type { ReadContext } from './context.ts';
import { attempt, readFailure } from './problems.ts';
import { openRepositoryReader } from './repositories.ts';
import { readStallStatus } from './stalls.ts';

export async function gatherEvidence(
  system: System,
  manifest: Manifest,
  eventLog: EventLog,
  cache: Cache,
  problems: Problem[],
): Promise<{ evidence: Map<string, Evidence>; readings: Meter[]; pids: number[] }> {
  const evidence = new Map<string, Evidence>();
  const readings: Meter[] = [];
  const { findProcesses, running } = openProcessTable(eventLog, system, cache);
  for (const [agent, observe] of listObservers()) {
    const context: ObserverContext = {
      system,
      cache: forAgentFiles(cache),
      configDirs: configDirsOf(manifest, agent),
      stored: eventLog.sessions.filter((session) => session.agent === agent),
      onProblem: (problem) => problems.push(problem),
      onUsage: (reading) => readings.push(reading),
      findProcesses,
      guard: (read) => attempt(problems, `a ${agent} session`, read),
    };
    let found: Evidence[] = [];
    try {
      found = await observe(context);
    } catch (error) {
      problems.push(readFailure(`the ${agent} sessions`, error));
    }
    // The key uses the observer's name, not the evidence's `agent`, which a script may set to anything.
    for (const sessionEvidence of found) {
      const process = running.get(sessionEvidence.info.pid);
      evidence.set(sessionKey(agent, sessionEvidence.id), {
        ...sessionEvidence,
        input: readInput(sessionEvidence, found, process),
        isSuspended: process?.isStopped,
        processStart: process && startStampOf(process),
      });
    }
  }
  const pids = [...evidence.values()].map(({ info }) => info.pid).filter((pid) => running.has(pid));
  return { evidence, readings, pids };
}

/** Input says nothing about a session if its process shows others too, or is a daemon that some terminal began. */
function readInput(
  { info, client, pollsTerminal }: Evidence,
  ofAgent: Evidence[],
  process: ProcessInfo | undefined,
): Evidence['input'] {
  const tty = info.script ? info.terminal.TTY : process?.tty;
  const isShared =
    !info.script && ofAgent.some((other) => other.info !== info && other.info.pid === info.pid);
  return tty && !client && !isShared ? { tty, at: pollsTerminal ? null : readLastInputTime(tty) } : undefined;
}

/** The first lookup covers the stored sessions of all agents, since each lookup may cost a `ps`. */
function openProcessTable(
  eventLog: EventLog,
  system: System,
  cache: Cache,
): { findProcesses: ObserverContext['findProcesses']; running: ReadonlyMap<number, ProcessInfo> } {
  const storedPids = eventLog.sessions.map(({ info }) => info.pid);
  const asked = new Set<number>();
  const running = new Map<number, ProcessInfo>();
  function findProcesses(pids: number[]): ReadonlyMap<number, ProcessInfo> {
    const unknown = [...pids, ...storedPids].filter((pid) => !asked.has(pid));
    if (unknown.length === 0) return running;
    for (const pid of unknown) asked.add(pid);
    for (const [pid, info] of system.findProcesses(unknown, cache)) running.set(pid, info);
    return running;
  }
  return { findProcesses, running };
}

export async function deriveSessions(
  evidence: Map<string, Evidence>,
  meters: Meter[],
  readContext: ReadContext,
): Promise<ObservedSession[]> {
  const infos = [...evidence.values()].map(({ info }) => info);
  const readRepositoryOf = openRepositoryReader(infos, readContext);
  const observedSessions: ObservedSession[] = [];
  for (const [key, sessionEvidence] of evidence) {
    const { agent, id, info, profile, title, prompt } = sessionEvidence;
    const repository = await readRepositoryOf(info);
    const { ask, lastWords, ...derived } = deriveState(sessionEvidence, readContext.now);
    const isUnused = info.launch === 'prestarted' && derived.state === 'ready' && !derived.reason && !prompt;
    const hidden = info.launch === 'unattended' ? 'unattended' : isUnused ? 'unused' : null;
    const background = info.launch === 'background';
    observedSessions.push({
      key,
      agent,
      id,
      origin: LOCAL,
      cwd: info.cwd,
      profile,
      title,
      prompt,
      background,
      hidden,
      lead: sessionEvidence.lead ?? null,
      ...repository,
      ...derived,
      detail: derived.detail ?? info.script?.message ?? null,
      request: ask ? findRequest(ask, sessionEvidence, readContext) : null,
      message: lastWords?.line ?? null,
      // A question in the middle of a loop or of a team's work is not for the user.
      asksYou: derived.reason === 'done' && Boolean(lastWords?.isQuestion),
      fullMessage: lastWords?.whole ?? null,
      name: null,
      isRead: false,
      isSetAside: false,
      promptedAfter: promptedAfter(sessionEvidence, derived.since),
      processKey: processKeyOf(sessionEvidence),
      tmuxWindow: findTmuxWindow(sessionEvidence, readContext),
      isResumed: sessionEvidence.hookEvents.some((event) => event.type === 'started' && event.isResumed),
      ...readStallStatus(sessionEvidence, derived, repository.project, readContext),
      glance: {
        ...busyBarHintsOf(sessionEvidence, derived, meters),
        tag: readContext.config.BUSYBAR_HOST_TAG || null,
      },
      recap: sessionEvidence.activity?.recap ?? null,
      model: info.model ?? null,
      effort: info.effort ?? null,
      fast: info.fast ?? false,
      contextPercent:
        info.contextPercent === undefined
          ? null
          : Math.min(100, Math.max(0, Math.floor(info.contextPercent))),
    });
  }
  return observedSessions;
}

function findRequest(ask: Ask, evidence: Evidence, { system, cache }: ReadContext): Request | null {
  const stored = ask.requestId ? readRequest(system.paths, ask.requestId, cache) : undefined;
  return stored ?? evidence.readRequest?.(ask) ?? null;
}

function findTmuxWindow({ info }: Evidence, { system, cache }: ReadContext): string | null {
  const pane = paneKey(info.terminal);
  return (pane && readTmuxWindows(system.paths, cache)?.windows[pane]) || null;
}

function promptedAfter({ hookEvents, transcriptEvents }: Evidence, since: number): number | null {
  const times = [...hookEvents, ...transcriptEvents].flatMap(({ type, at }) =>
    type === 'prompted' ? at : [],
  );
  return times.length > 0 ? Math.round(Math.max(...times) - since) : null;
}

function processKeyOf({ info, processStart, client }: Evidence): string | null {
  return processStart && !client ? hashedKey('process', `${info.pid} ${processStart}`) : null;
}

function busyBarHintsOf(
  { activity, account, hookEvents, info }: Evidence,
  { state, since }: DerivedState,
  meters: Meter[],
): BusyBarHints {
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? activity?.startedAt;
  // Without a prompt, the start of the state counts as one, so that each new state of a script gets
  // attention. A session that was only opened gets 0, and so ranks after all that were prompted.
  const talkedAt = promptedAt ?? (info.script || state !== 'ready' ? since : 0);
  return {
    ...NO_BUSYBAR_HINTS,
    isThinking: state === 'working' && activity?.doing === null && activity.runningSubagents === 0,
    talkedAfter: Math.round(talkedAt - since),
    quotas: meters
      .filter((meter) => meter.account === account)
      .map(({ windowMinutes: minutes, percent }) => ({
        name: minutes >= 1440 ? `${Math.round(minutes / 1440)}d` : `${Math.round(minutes / 60)}h`,
        left: 100 - Math.floor(percent),
      })),
  };
}
