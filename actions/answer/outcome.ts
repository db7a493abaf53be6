// What became of an answer, in the words that the user and the log get.
import { excerpt, joined } from '../../core/base/text.ts';
import type { Word } from '../../core/language/en.ts';
import type { Translate } from '../../core/language/languages.ts';
import { type Answer, type Delivery, wordsOf } from '../../core/model/answer.ts';
import type { Session } from '../../core/model/session.ts';

const FAILURES = {
  late: 'answeredInTerminal',
  unconfirmed: 'answerUnconfirmed',
  unreachable: 'answerUnreachable',
  off: 'answeringOff',
  underAgent: 'answerUnderAgent',
  answeredBefore: 'answeredBefore',
  gone: 'requestGone',
  noSuchId: 'noSuchRequest',
  queued: 'requestQueued',
  notWhole: 'requestNotWhole',
  terminalOnly: 'terminalOnly',
  notOffered: 'answerNotOffered',
  tooLong: 'answerTooLong',
  invalidChoices: 'invalidChoices',
} satisfies Record<string, Word>;

export type Outcome = Delivery | keyof typeof FAILURES;

export function hasCounted(outcome: string): outcome is 'taken' | 'running' {
  return outcome === 'taken' || outcome === 'running';
}

/** What an answer holds besides its verb, on one line. */
export function saidIn(answer: Answer, session: Session | undefined): string | null {
  switch (answer.verb) {
    case 'allow':
      return null;
    case 'always':
      return excerpt(session?.answering?.grants.map(({ kind, value }) => `${kind} ${value}`).join('; '));
    case 'deny':
      return excerpt(answer.reason);
    case 'choose': {
      const chosen = wordsOf(answer.choices, session?.request?.questions ?? []);
      return excerpt(chosen.map((words) => words.join(', ')).join('; '));
    }
  }
}

export function messageFor(
  outcome: Outcome,
  answer: Answer,
  session: Session | undefined,
  say: Translate,
): string {
  if (!hasCounted(outcome)) {
    const hadNoEffect = answer.verb === 'deny' && (outcome === 'late' || outcome === 'answeredBefore');
    return joined(' ', [
      say(FAILURES[outcome], session?.answering?.verbs.join(', ') ?? ''),
      hadNoEffect && say('denyHadNoEffect'),
    ]);
  }
  const isPlan = session?.request?.kind === 'plan';
  switch (answer.verb) {
    case 'allow':
      return say(isPlan ? 'planApproved' : 'allowed');
    case 'always':
      if (outcome === 'running') return say('ruleUnconfirmed');
      return say(isPlan ? 'planApprovedWithEdits' : 'alwaysAllowed');
    case 'deny': {
      const isReasonLost = Boolean(answer.reason) && !session?.answering?.takesReason;
      return joined(' ', [say(isPlan ? 'planSentBack' : 'denied'), isReasonLost && say('reasonNotTaken')]);
    }
    case 'choose':
      return say('answered', saidIn(answer, session) ?? '');
  }
}
