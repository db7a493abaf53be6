// This machine's own sessions: every agent's evidence, and the state that follows from it.
import type { Cache } from '../core/system/cache.ts';
import { type Glance, PLAIN_GLANCE } from '../core/model/busybar-hints.ts';
import { configDirsOf, type Manifest } from '../core/store/manifest.ts';
import { repositoryAt } from '../core/system/repository.ts';
import {
  type Evidence,
  HOST,
  type Meter,
  type Problem,
  type Repository,
  sessionKey,
  type Sighting,
  type Verdict,
} from '../core/model/session.ts';
import type { Store } from '../core/store/event-log.ts';
import type { System } from '../core/system/system.ts';
import { decide } from '../core/model/state.ts';
import type { Survey } from '../hooks/agent.ts';
import { OBSERVERS } from '../hooks/agents.ts';
import { learnFrom, paceOf, type Scope } from './stalls.ts';
import { attempt } from './problems.ts';

export function gatherEvidence(
  system: System,
  manifest: Manifest,
  store: Store,
  cache: Cache,
  problems: Problem[],
): { evidence: Map<string, Evidence>; readings: Meter[] } {
  const evidence = new Map<string, Evidence>();
  const readings: Meter[] = [];
  for (const [agent, observe] of Object.entries(OBSERVERS)) {
    const survey: Survey = {
      system,
      cache,
      configDirs: configDirsOf(manifest, agent),
      stored: store.sessions.filter((session) => session.agent === agent),
      onProblem: (problem) => void problems.push(problem),
      onUsage: (reading) => void readings.push(reading),
    };
    const found = attempt(problems, `the ${agent} sessions`, () => observe(survey)) ?? [];
    // Not by the evidence's own agent: a script may call itself anything.
    for (const known of found) evidence.set(sessionKey(agent, known.id), known);
  }
  return { evidence, readings };
}

export async function sightingsFrom(
  evidence: Map<string, Evidence>,
  meters: Meter[],
  scope: Scope,
): Promise<Sighting[]> {
  const { cache, now } = scope;
  const repositories = new Map<string, Repository>();
  const sightings: Sighting[] = [];
  for (const [key, known] of evidence) {
    const { agent, id, facts, profile, title, prompt } = known;
    const repository = repositories.get(facts.cwd) ?? (await repositoryAt(facts.cwd, cache));
    repositories.set(facts.cwd, repository);
    const verdict = decide(known, now);
    const isUnused = facts.launch === 'prestarted' && verdict.state === 'ready' && !verdict.reason && !prompt;
    const hidden = facts.launch === 'unattended' ? 'unattended' : isUnused ? 'unused' : null;
    const background = facts.launch === 'background';
    learnFrom(known, verdict, repository.project, scope);
    sightings.push({
      key,
      agent,
      id,
      origin: HOST,
      cwd: facts.cwd,
      profile,
      title,
      prompt,
      background,
      hidden,
      ...repository,
      ...verdict,
      detail: verdict.detail ?? facts.script?.message ?? null,
      ...paceOf(known, verdict, repository.project, scope),
      glance: { ...glanceOf(known, verdict, meters), tag: scope.config.BUSYBAR_HOST_TAG || null },
      recap: known.activity?.recap ?? null,
      model: facts.model ?? null,
      effort: facts.effort ?? null,
      fast: facts.fast ?? false,
      contextPercent:
        facts.contextPercent === undefined
          ? null
          : Math.min(100, Math.max(0, Math.floor(facts.contextPercent))),
    });
  }
  return sightings;
}

function glanceOf(
  { activity, account, hookEvents, facts }: Evidence,
  { state, since }: Verdict,
  meters: Meter[],
): Glance {
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? activity?.startedAt;
  // A script's every new state is news. A session that was only opened comes after all that were talked to.
  const talkedAt = promptedAt ?? (facts.script || state !== 'ready' ? since : 0);
  return {
    ...PLAIN_GLANCE,
    isThinking: state === 'working' && activity?.doing === null && activity.agents === 0,
    talkedAfter: Math.round(talkedAt - since),
    quotas: meters
      .filter((meter) => meter.account === account)
      .map(({ windowMinutes: minutes, percent }) => ({
        name: minutes >= 1440 ? `${Math.round(minutes / 1440)}d` : `${Math.round(minutes / 60)}h`,
        left: 100 - Math.floor(percent),
      })),
  };
}
