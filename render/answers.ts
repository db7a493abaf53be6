// The ways to answer a request, with the same words and keys on every surface.
import type { Word } from '../core/language/en.ts';
import type { Translate } from '../core/language/languages.ts';
import type { AnswerVerb, Grant } from '../core/model/answer.ts';
import type { KeyHint } from '../core/model/offers.ts';
import type { Session } from '../core/model/session.ts';
import { REASON_KEY } from './page/view.ts';

export interface AnswerButton {
  verb: Exclude<AnswerVerb, 'choose'>;
  /** The button asks for a reason before it denies. */
  asksReason: boolean;
  key: string;
  label: string;
}

const BUTTONS: (Omit<AnswerButton, 'label'> & { word: Word; planWord: Word; hint: Word })[] = [
  { verb: 'allow', asksReason: false, key: 'y', word: 'allow', planWord: 'approvePlan', hint: 'allowHint' },
  {
    verb: 'always',
    asksReason: false,
    key: 'a',
    word: 'always',
    planWord: 'approveWithEdits',
    hint: 'alwaysHint',
  },
  { verb: 'deny', asksReason: false, key: 'x', word: 'deny', planWord: 'sendBack', hint: 'denyHint' },
  {
    verb: 'deny',
    asksReason: true,
    key: REASON_KEY,
    word: 'denyWithReason',
    planWord: 'sendBackWithReason',
    hint: 'reasonHint',
  },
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
  ).map(({ verb, asksReason, key, word, planWord }) => ({
    verb,
    asksReason,
    key,
    label: say(isPlan ? planWord : word),
  }));
}

/** For the list of keys. */
export function answerKeyHints(say: Translate): KeyHint[] {
  return [
    ...BUTTONS.map(({ key, hint }) => ({ key, label: say(hint) })),
    { key: '→', label: say('unlockHint') },
  ];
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
