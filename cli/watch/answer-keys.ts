// The keys that answer the request in the live board's peek. A key is for the request that was on the screen when
// it was pressed, whatever the board has by the time that the key's turn comes.
import type { ActionContext } from '../../actions/action.ts';
import { answerRequest } from '../../actions/answer/answer.ts';
import { choiceOfWords } from '../../actions/answer/choices.ts';
import { readBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import type { Answer, Choice } from '../../core/model/answer.ts';
import type { Request } from '../../core/model/request.ts';
import { answerButtons, REASON_KEY } from '../../render/answers.ts';
import { DONE_KEY, OPTION_KEYS, OWN_WORDS_KEY } from '../../render/terminal/answer-bar.ts';
import type { AnswerInput, Peek, ShownPeek, WatchState } from './state.ts';

type Peeking = WatchState & { peek: Peek };

/** Returns undefined for a key that is not about answering. */
export async function onAnswerKey(
  state: Peeking,
  name: string,
  shown: ShownPeek | undefined,
  context: ActionContext,
): Promise<WatchState | undefined> {
  const { manifest, board } = context.loaded;
  const say = translator(board.language);
  if (!manifest.answers || !shown) return undefined;
  const { session, textId } = shown;
  if (shown.isLocked || textId === state.lastAnsweredId) {
    if (name === 'right' && textId === state.peek.textId && !state.peek.answeredId) return unlocked(state);
    // The text that follows such a key must not run as keys.
    const beginsText = name === REASON_KEY || name === OWN_WORDS_KEY;
    return beginsText
      ? { ...state, input: { answers: null, prompt: say('textIsDropped'), text: '' } }
      : undefined;
  }

  const { request, answering } = session ?? {};
  if (!session || !request || !answering) return undefined;
  const button = answerButtons(session, say).find(({ key }) => key === name);
  if (button?.asksReason)
    return { ...state, input: { answers: { request, verb: 'deny' }, prompt: say('reasonPrompt'), text: '' } };
  if (button?.verb !== 'deny' && !shown.hasShownEnd) return undefined;
  if (button) return send(state, request, { verb: button.verb }, context);
  if (!answering.verbs.includes('choose')) return undefined;
  if (name === OWN_WORDS_KEY && answering.takesText)
    return {
      ...state,
      input: { answers: { request, verb: 'choose' }, prompt: say('ownWordsPrompt'), text: '' },
    };
  return onQuestionKey(state, name, request, context);
}

function unlocked(state: Peeking): WatchState {
  return { ...state, peek: { ...state.peek, isLocked: false, hasChanged: false, isNext: false } };
}

async function onQuestionKey(
  state: Peeking,
  name: string,
  request: Request,
  context: ActionContext,
): Promise<WatchState | undefined> {
  const { peek } = state;
  const { choices = [], ticked = [] } = peek;
  const question = request.questions?.[choices.length];
  const index = OPTION_KEYS.indexOf(name);
  if (name === 'left') return { ...state, peek: { ...peek, choices: choices.slice(0, -1), ticked: [] } };
  if (name === DONE_KEY && !question) return send(state, request, { verb: 'choose', choices }, context);
  if (name === DONE_KEY && ticked.length > 0) return withChoice(state, request, { options: ticked }, context);
  if (!question?.options[index]) return undefined;
  if (!question.multiple || peek.textId !== request.id)
    return withChoice(state, request, { options: [index] }, context);
  const toggled = ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index];
  return { ...state, peek: { ...peek, ticked: toggled.toSorted((a, b) => a - b) } };
}

/** The text is for the request that it was begun for, even if the peek shows another by now. */
export async function onAnswerText(
  state: WatchState,
  { answers, text }: AnswerInput,
  context: ActionContext,
): Promise<WatchState> {
  const { peek } = state;
  if (!answers || !peek) return state;
  const { request, verb } = answers;
  if (verb === 'deny') return send(state, request, { verb, reason: text.trim() || undefined }, context);
  const question = request.questions?.[peek.choices?.length ?? 0];
  if (!question || text.trim() === '') return state;
  const typed = choiceOfWords([text], question);
  const options = [...new Set([...(peek.ticked ?? []), ...typed.options])];
  return withChoice({ ...state, peek }, request, { ...typed, options }, context);
}

/** Several questions are sent by a key of their own, so that a repeated digit cannot answer them all. */
async function withChoice(
  state: Peeking,
  request: Request,
  choice: Choice,
  context: ActionContext,
): Promise<WatchState> {
  const { peek } = state;
  const choices = [...(peek.choices ?? []), choice];
  // A request that has left the peek is answered at once, which tells the user what became of it.
  if (request.questions?.length === 1 || peek.textId !== request.id)
    return send(state, request, { verb: 'choose', choices }, context);
  return { ...state, peek: { ...peek, choices, ticked: [] } };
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
  if (!ok || !state.peek) return { ...state, message };
  // The peek stays open, since in the list a repeated digit would go to a terminal, and to the dialog in it.
  return { ...state, message, lastAnsweredId: id, peek: { ...state.peek, answeredId: id, isLocked: true } };
}
