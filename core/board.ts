import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Mark, Marks } from './marks.ts';
import { type Evidence, type Repository, type Session, sessionKey, type Verdict } from './session.ts';
import type { Config } from './settings.ts';
import { decide } from './verdict.ts';

/** What the user has said about a session. */
export interface Choices {
  marks: Marks;
  alias: string | null;
  config: Config;
}

export function toSession(
  evidence: Evidence,
  repository: Repository,
  { marks, alias, config }: Choices,
  now: number,
): Session {
  const { agent, id, facts, profile, title, prompt } = evidence;
  const verdict = withErrorCleared(decide(evidence, now), marks);
  const unseenSince = unseenSinceOf(verdict, marks);
  const escalateAfter = minutesToMilliseconds(config.IDLE_ESCALATE_MINUTES);
  const snoozeEnd = marks.snoozed?.until ?? null;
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
    alias,
    unseen: unseenSince !== null,
    escalated: unseenSince !== null && escalateAfter > 0 && now - unseenSince >= escalateAfter,
    seenAt: marks.seen?.at ?? null,
    snoozeEnd,
    snoozed: snoozeEnd !== null && now < snoozeEnd,
    hidden: whyHidden(evidence, verdict, marks),
  };
}

/** The time catches a state that was left and entered again between two looks. */
function stillApplies(mark: Mark | undefined, { state, since }: Verdict): mark is Mark {
  return mark?.state === state && since <= mark.at;
}

function withErrorCleared(verdict: Verdict, { cleared }: Marks): Verdict {
  if (!stillApplies(cleared, verdict)) return verdict;
  return { ...verdict, state: 'ready', reason: null, detail: null, rule: 'You cleared its error.' };
}

function unseenSinceOf(verdict: Verdict, { seen, unread }: Marks): number | null {
  if (verdict.state !== 'ready') return null;
  if (stillApplies(unread, verdict)) return unread.at;
  return verdict.reason === 'done' && !stillApplies(seen, verdict) ? verdict.since : null;
}

function whyHidden({ facts, prompt }: Evidence, verdict: Verdict, { dismissed }: Marks): Session['hidden'] {
  if (stillApplies(dismissed, verdict)) return 'dismissed';
  if (facts.launch === 'unattended') return 'unattended';
  const isUntouched = verdict.state === 'ready' && !verdict.reason && !prompt;
  return facts.launch === 'prestarted' && isUntouched ? 'unused' : null;
}
