// The ways to answer a request, with the same words and keys on every surface.
import type { Word } from '../core/language/en.ts';
import type { Translate } from '../core/language/languages.ts';
import type { AnswerVerb, Grant } from '../core/model/answer.ts';
import type { Session } from '../core/model/session.ts';

export interface AnswerButton {
  verb: Exclude<AnswerVerb, 'choose'>;
  /** The button asks for a reason before it denies. */
  asksReason: boolean;
  key: string;
  label: string;
}

export const REASON_KEY = 'w';

const BUTTONS: (Omit<AnswerButton, 'label'> & { word: Word; planWord: Word })[] = [
  { verb: 'allow', asksReason: false, key: 'y', word: 'allow', planWord: 'approvePlan' },
  { verb: 'always', asksReason: false, key: 'a', word: 'always', planWord: 'approveWithEdits' },
  { verb: 'deny', asksReason: false, key: 'x', word: 'deny', planWord: 'sendBack' },
  { verb: 'deny', asksReason: true, key: REASON_KEY, word: 'denyWithReason', planWord: 'sendBackWithReason' },
];

const GRANT_WORDS: Record<Grant['kind'], Word> = {
  rule: 'grantsRule',
  mode: 'grantsMode',
  folder: 'grantsFolder',
  prefix: 'grantsPrefix',
  files: 'grantsFiles',
};

const SCOPE_WORDS = { session: 'forSession', process: 'untilRestart', project: 'forProject' } as const;

/** The buttons for everything but the options of a question. */
export function answerButtons({ request, answering }: Session, say: Translate): AnswerButton[] {
  const isPlan = request?.kind === 'plan';
  return BUTTONS.filter(
    ({ verb, asksReason }) => answering?.verbs.includes(verb) && (answering.takesReason || !asksReason),
  ).map(({ word, planWord, ...button }) => ({ ...button, label: say(isPlan ? planWord : word) }));
}

/** The sentence that introduces a grant's exact value. */
export function grantHeading({ kind, scope }: Grant, { request }: Session, say: Translate): string {
  const button = say(request?.kind === 'plan' ? 'approveWithEdits' : 'always');
  return say(
    GRANT_WORDS[kind],
    button,
    typeof scope === 'string' ? say(SCOPE_WORDS[scope]) : say('savedIn', scope.file),
  );
}
