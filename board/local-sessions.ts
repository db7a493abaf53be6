// This machine's own sessions: every agent's evidence, and the state that follows from it.
import type { Meter } from '../core/model/board.ts';
import { type BusyBarHints, NO_BUSYBAR_HINTS } from '../core/model/busybar-hints.ts';
import { deriveState } from '../core/model/derive-state.ts';
import type { Evidence } from '../core/model/evidence.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Problem } from '../core/model/problem.ts';
import {
  type DerivedState,
  type ObservedSession,
  type Repository,
  sessionKey,
} from '../core/model/session.ts';
import type { EventLog } from '../core/store/event-log.ts';
import { configDirsOf, type Manifest } from '../core/store/manifest.ts';
import type { Cache } from '../core/system/cache.ts';
import { readRepository } from '../core/system/repository.ts';
import type { System } from '../core/system/system.ts';
import type { ObserverContext } from '../hooks/agent.ts';
import { OBSERVERS } from '../hooks/agents.ts';
import type { ReadContext } from './context.ts';
import { attempt } from './problems.ts';
import { readStallStatus } from './stalls.ts';

export function gatherEvidence(
  system: System,
  manifest: Manifest,
  eventLog: EventLog,
  cache: Cache,
  problems: Problem[],
): { evidence: Map<string, Evidence>; readings: Meter[]; sources: string[] } {
  const evidence = new Map<string, Evidence>();
  const readings: Meter[] = [];
  const sources: string[] = [];
  for (const [agent, observe] of Object.entries(OBSERVERS)) {
    const context: ObserverContext = {
      system,
      cache,
      configDirs: configDirsOf(manifest, agent),
      stored: eventLog.sessions.filter((session) => session.agent === agent),
      onProblem: (problem) => problems.push(problem),
      onUsage: (reading) => readings.push(reading),
      watch: (file) => sources.push(file),
    };
    const found = attempt(problems, `the ${agent} sessions`, () => observe(context)) ?? [];
    // The key uses the observer's name, not the evidence's `agent`, which a script may set to anything.
    for (const sessionEvidence of found) evidence.set(sessionKey(agent, sessionEvidence.id), sessionEvidence);
  }
  const transcripts = [...evidence.values()].flatMap(({ info }) => info.transcript ?? []);
  return { evidence, readings, sources: [...sources, ...transcripts] };
}

export async function deriveSessions(
  evidence: Map<string, Evidence>,
  meters: Meter[],
  readContext: ReadContext,
): Promise<ObservedSession[]> {
  const { cache, now } = readContext;
  const repositories = new Map<string, Repository>();
  const observedSessions: ObservedSession[] = [];
  for (const [key, sessionEvidence] of evidence) {
    const { agent, id, info, profile, title, prompt } = sessionEvidence;
    const repository = repositories.get(info.cwd) ?? (await readRepository(info.cwd, cache));
    repositories.set(info.cwd, repository);
    const derived = deriveState(sessionEvidence, now);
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
      ...repository,
      ...derived,
      detail: derived.detail ?? info.script?.message ?? null,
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
