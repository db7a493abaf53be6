// The keys that answer the request in the live board's peek. A key counts only for the request that was on the
// screen when it was pressed.
import type { ActionContext } from '../../actions/action.ts';
import { answerRequest } from '../../actions/answer/answer.ts';
import { choiceOfWords } from '../../actions/answer/choices.ts';
import { readBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import type { Answer, Choice } from '../../core/model/answer.ts';
import type { Request } from '../../core/model/request.ts';
import { answerButtons } from '../../render/answers.ts';
import { DONE_KEY, OPTION_KEYS, OWN_WORDS_KEY } from '../../render/terminal/answer-bar.ts';
import { type AnswerInput, type Peek, targetOf, type WatchState } from './state.ts';

type Peeking = WatchState & { peek: Peek };

/** `shown` is the peek as it was drawn. Returns undefined for a key that is not about answering. */
export async function onAnswerKey(
  state: Peeking,
  name: string,
  shown: Peek | undefined,
  context: ActionContext,
): Promise<WatchState | undefined> {
  const { peek } = state;
  const session = targetOf(state, context.loaded);
  const { request, answering } = session ?? {};
  const say = translator(context.loaded.board.language);
  if (!session || !request || !answering || shown?.textId !== request.id) return undefined;
  if (name === 'right')
    return { ...state, peek: { ...peek, isLocked: false, hasChanged: false, isNext: false } };
  if (peek.isLocked || shown.isLocked) return undefined;

  const button = answerButtons(session, say).find(({ key }) => key === name);
  if (button?.asksReason)
    return { ...state, input: { request, verb: 'deny', prompt: say('reasonPrompt'), text: '' } };
  if (button?.verb !== 'deny' && !shown.hasShownEnd) return undefined;
  if (button) return send(state, request, { verb: button.verb }, context);
  if (!answering.verbs.includes('choose')) return undefined;
  if (name === OWN_WORDS_KEY && answering.takesText)
    return { ...state, input: { request, verb: 'choose', prompt: say('ownWordsPrompt'), text: '' } };
  return onQuestionKey(state, name, request, context);
}

function onQuestionKey(
  state: Peeking,
  name: string,
  request: Request,
  context: ActionContext,
): Promise<WatchState> | WatchState | undefined {
  const { peek } = state;
  const { choices = [], ticked = [] } = peek;
  const question = request.questions?.[choices.length];
  const index = OPTION_KEYS.indexOf(name);
  if (name === 'left') return { ...state, peek: { ...peek, choices: choices.slice(0, -1), ticked: [] } };
  if (name === DONE_KEY && ticked.length > 0) return withChoice(state, request, { options: ticked }, context);
  if (!question?.options[index]) return undefined;
  if (!question.multiple) return withChoice(state, request, { options: [index] }, context);
  const toggled = ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index];
  return { ...state, peek: { ...peek, ticked: toggled.toSorted((a, b) => a - b) } };
}

/** The text is for the request that it was begun for, even if the peek shows another by now. */
export async function onAnswerText(
  state: WatchState,
  { request, verb, text }: AnswerInput,
  context: ActionContext,
): Promise<WatchState> {
  const { peek } = state;
  if (verb === 'deny') return send(state, request, { verb, reason: text.trim() || undefined }, context);
  if (peek?.textId !== request.id) return send(state, request, { verb, choices: [] }, context);
  const question = request.questions?.[peek.choices?.length ?? 0];
  if (!question || text.trim() === '') return state;
  const typed = choiceOfWords([text], question);
  const options = [...new Set([...(peek.ticked ?? []), ...typed.options])];
  return withChoice({ ...state, peek }, request, { ...typed, options }, context);
}

/** Goes on to the next question, or sends the answer after the last. */
async function withChoice(
  state: Peeking,
  request: Request,
  choice: Choice,
  context: ActionContext,
): Promise<WatchState> {
  const choices = [...(state.peek.choices ?? []), choice];
  if (choices.length === request.questions?.length)
    return send(state, request, { verb: 'choose', choices }, context);
  return { ...state, peek: { ...state.peek, choices, ticked: [] } };
}

async function send(
  state: WatchState,
  { id }: Request,
  answer: Answer,
  { system }: ActionContext,
): Promise<WatchState> {
  const { ok, message } = await answerRequest(
    { id, answer, surface: 'terminal' },
    () => readBoard(system),
    system,
  );
  // The peek stays open, since in the list a repeated digit would go to a terminal, and to the dialog in it.
  return {
    ...state,
    message,
    peek: ok && state.peek ? { ...state.peek, answeredId: id, isLocked: true } : state.peek,
  };
}
