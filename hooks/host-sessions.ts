// This machine's own sessions: every agent's evidence, and the state that follows from it.
import type { Cache } from '../core/cache.ts';
import { configDirsOf, type Manifest } from '../core/manifest.ts';
import { repositoryAt } from '../core/repository.ts';
import {
  type Evidence,
  HOST,
  type Problem,
  type Repository,
  sessionKey,
  type Sighting,
} from '../core/session.ts';
import type { Store } from '../core/store.ts';
import type { System } from '../core/system.ts';
import { decide } from '../core/verdict.ts';
import { OBSERVERS } from './agents.ts';
import { attempt } from './problems.ts';

export function gatherEvidence(
  system: System,
  manifest: Manifest,
  store: Store,
  cache: Cache,
  problems: Problem[],
): Map<string, Evidence> {
  const onProblem = (problem: Problem): void => void problems.push(problem);
  const found = Object.entries(OBSERVERS).flatMap(([agent, observe]) => {
    const stored = store.sessions.filter((session) => session.agent === agent);
    const survey = { system, cache, configDirs: configDirsOf(manifest, agent), stored, onProblem };
    return attempt(problems, `the ${agent} sessions`, () => observe(survey)) ?? [];
  });
  return new Map(found.map((evidence) => [sessionKey(evidence.agent, evidence.id), evidence]));
}

export async function sightingsFrom(
  evidence: Map<string, Evidence>,
  cache: Cache,
  now: number,
): Promise<Sighting[]> {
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
    });
  }
  return sightings;
}
