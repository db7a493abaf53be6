// Answering a request from the board: what the user can say, and which of that a request takes.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { MOST_OPTIONS, MOST_QUESTIONS, type Question, type Request } from './request.ts';

export const ANSWER_VERBS = ['allow', 'always', 'choose', 'deny'] as const;
const LONGEST_ANSWER_TEXT = 4000;

/** For a plan, `allow` approves it, `always` also accepts its edits, and `deny` sends it back. */
export const answerSchema = lazy(() => {
  const text = z.optional(z.string());
  /** The answer to one question: the indexes of options, the user's own words, or both. */
  const choice = z.object({ options: z.array(z.number()).check(z.maxLength(MOST_OPTIONS)), text });
  return z.discriminatedUnion('verb', [
    z.object({ verb: z.enum(['allow', 'always']) }),
    z.object({ verb: z.literal('deny'), reason: text }),
    z.object({ verb: z.literal('choose'), choices: z.array(choice).check(z.maxLength(MOST_QUESTIONS)) }),
  ]);
});

/** What an agent takes as an answer to one request. */
export const capabilitiesSchema = lazy(() => {
  /** One thing that `always` sets. `scope` is how long it holds, or else the file that it is saved in. */
  const grant = z.object({
    kind: z.enum(['rule', 'mode', 'folder', 'prefix', 'files']),
    value: z.string(),
    scope: z.union([z.enum(['session', 'process', 'project']), z.object({ file: z.string() })]),
  });
  return z.object({
    /** Empty if the agent has no `always` for this request. */
    grants: z.array(grant),
    deny: z.enum(['withReason', 'withoutReason', 'never']),
    /** The agent applies a deny or an `always` to the requests that are queued behind this one too. */
    reachesQueue: z.optional(z.boolean()),
    /** Where a command runs, for an agent that can give each its own folder. */
    folder: z.optional(z.string()),
    /** A question may be answered in the user's own words. */
    takesText: z.optional(z.boolean()),
  });
});

export type Answer = z.infer<ReturnType<typeof answerSchema>>;
export type AnswerVerb = Answer['verb'];
export type Choice = Extract<Answer, { verb: 'choose' }>['choices'][number];
export type Capabilities = z.infer<ReturnType<typeof capabilitiesSchema>>;
export type Grant = Capabilities['grants'][number];

/** Where the user gave an answer. `terminal` is the live board. */
export type AnswerSurface = 'command' | 'menu' | 'terminal' | 'page';

/**
 * What became of an answer that was sent. `running`: the call was approved, but the agent has not said by
 * whose answer. `late`: the terminal was first. `unreachable`: nothing took the answer.
 */
export type Delivery = 'taken' | 'running' | 'late' | 'unconfirmed' | 'unreachable';

/** The answers that the board offers for a blocked session. With no verbs, only its terminal can answer. */
export interface Answering {
  verbs: AnswerVerb[];
  grants: Grant[];
  takesReason: boolean;
  takesText: boolean;
  folder?: string;
}

export const TERMINAL_ONLY: Answering = { verbs: [], grants: [], takesReason: false, takesText: false };

interface Circumstances {
  areDetailsHidden: boolean;
  /** The session has other requests open. */
  hasQueue: boolean;
}

/** Every answer but a deny needs the user to have seen the whole request. */
export function answeringFor(
  request: Request,
  { grants, deny, reachesQueue, takesText = false, folder }: Capabilities,
  { areDetailsHidden, hasQueue }: Circumstances,
): Answering {
  const isWhole = !request.truncated && !areDetailsHidden;
  const reachesOthers = reachesQueue && hasQueue;
  const isQuestion = request.kind === 'question';
  const isOffered: Record<AnswerVerb, boolean> = {
    allow: isWhole && !isQuestion,
    always: isWhole && !isQuestion && grants.length > 0 && !reachesOthers,
    choose: isWhole && isQuestion && request.questions !== null,
    deny: deny !== 'never' && !reachesOthers,
  };
  return {
    verbs: ANSWER_VERBS.filter((verb) => isOffered[verb]),
    grants: isOffered.always ? grants : [],
    takesReason: deny === 'withReason',
    takesText,
    folder,
  };
}

/** Whether the board can give a request its full answer, and not only refuse it. */
export function isAnswerable(answering: Answering | undefined): boolean {
  return answering?.verbs.some((verb) => verb !== 'deny') ?? false;
}

export function hasTooLongText(answer: Answer): boolean {
  const reason = answer.verb === 'deny' ? [answer.reason] : [];
  const texts = answer.verb === 'choose' ? answer.choices.map(({ text }) => text) : reason;
  return texts.some((text = '') => text.length > LONGEST_ANSWER_TEXT);
}

/** An agent closes its dialog on any answer, even one that leaves a question out or names no option. */
export function areValidChoices(choices: Choice[], questions: Question[], takesText: boolean): boolean {
  return (
    choices.length === questions.length &&
    questions.every((question, index) => isValidChoice(choices[index], question, takesText))
  );
}

function isValidChoice(choice: Choice | undefined, question: Question, takesText: boolean): boolean {
  const { options = [], text } = choice ?? {};
  if (text !== undefined && (!takesText || text.trim() === '')) return false;
  if (new Set(options).size < options.length || options.some((index) => !question.options[index]))
    return false;
  const count = options.length + (text === undefined ? 0 : 1);
  return question.multiple ? count > 0 : count === 1;
}

/** For each choice, the labels of its options and then the user's own text. */
export function wordsOf(
  choices: Choice[],
  questions: { options?: { label: string }[] | null }[],
): string[][] {
  return choices.map(({ options, text }, index) => [
    ...options.flatMap((option) => questions[index]?.options?.[option]?.label ?? []),
    ...(text === undefined ? [] : [text]),
  ]);
}
