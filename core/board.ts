import type { Marks } from './marks.ts';
import { type Evidence, type Repository, type Session, sessionKey, type Verdict } from './session.ts';
import { decide } from './verdict.ts';

export function toSession(evidence: Evidence, repository: Repository, marks: Marks, now: number): Session {
  const { agent, id, facts, profile, title, prompt } = evidence;
  const verdict = decide(evidence, now);
  return {
    key: sessionKey(agent, id),
    agent,
    id,
    origin: 'host',
    cwd: facts.cwd,
    ...repository,
    ...verdict,
    profile,
    title,
    prompt,
    background: facts.launch === 'background',
    hidden: whyHidden(evidence, verdict, marks),
  };
}

function whyHidden({ facts, prompt }: Evidence, verdict: Verdict, { dismissed }: Marks): Session['hidden'] {
  if (facts.launch === 'unattended') return 'unattended';
  if (facts.launch === 'prestarted' && verdict.state === 'ready' && !verdict.reason && !prompt)
    return 'unused';
  // The time catches a state that was left and entered again between two looks.
  return dismissed?.state === verdict.state && verdict.since <= dismissed.at ? 'dismissed' : null;
}
