// The keys that answer the request in the live board's peek. A key is for the request that was on the screen when
// it was pressed, whatever the board has by the time that the key's turn comes.
import type { ActionContext } from '../../actions/action.ts';
import { answerRequest } from '../../actions/answer/answer.ts';
import { findOwner } from '../../actions/answer/refusals.ts';
import { readBoard } from '../../board/read.ts';
import { joined } from '../../core/base/text.ts';
import { translator } from '../../core/language/languages.ts';
import type { Answer, Choice } from '../../core/model/answer.ts';
import type { Request } from '../../core/model/request.ts';
import { answerButtons } from '../../render/answers.ts';
import { REASON_KEY } from '../../render/page/view.ts';
import { rowsOf } from '../../render/rows.ts';
import { DONE_KEY, OPTION_KEYS, OWN_WORDS_KEY } from '../../render/terminal/answer-bar.ts';
import { isLocked } from '../../render/terminal/watch-view.ts';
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
  const takesNoAnswer = isLocked(shown) || shown.textId === state.lastAnsweredId;
  if (name === REASON_KEY || name === OWN_WORDS_KEY) {
    const answers = takesNoAnswer ? null : purposeOfText(name, shown);
    const prompts = { deny: 'reasonPrompt', choose: 'ownWordsPrompt' } as const;
    // A text is taken even if it has no use, since its letters must not run as keys.
    return {
      ...state,
      input: { answers, prompt: say(answers ? prompts[answers.verb] : 'textIsDropped'), text: '' },
    };
  }
  if (takesNoAnswer) {
    const isStillShown = shown.textId === state.peek.textId && !state.peek.answeredId;
    return name === 'right' && isStillShown ? unlocked(state) : undefined;
  }

  const { session, hasShownAll } = shown;
  if (!session?.request) return undefined;
  const button = answerButtons(session, say).find(({ key }) => key === name);
  if (button?.verb !== 'deny' && !hasShownAll) return undefined;
  if (button) return send(state, session.request, { verb: button.verb }, context);
  return session.answering?.verbs.includes('choose')
    ? onQuestionKey(state, name, session.request, context)
    : undefined;
}

function purposeOfText(name: string, { session, hasShownAll }: ShownPeek): AnswerInput['answers'] {
  const { request, answering } = session ?? {};
  if (!request || !answering) return null;
  const verb = name === REASON_KEY ? 'deny' : 'choose';
  const takesIt = verb === 'deny' ? answering.takesReason : answering.takesText && hasShownAll;
  return takesIt && answering.verbs.includes(verb) ? { request, verb } : null;
}

function unlocked(state: Peeking): WatchState {
  return { ...state, peek: { ...state.peek, hasChanged: false, isNext: false } };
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
  const isAsked = request.questions?.[peek.choices?.length ?? 0] !== undefined;
  if (!isAsked || text.trim() === '') return state;
  return withChoice({ ...state, peek }, request, { options: peek.ticked ?? [], text: text.trim() }, context);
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
  { loaded, system }: ActionContext,
): Promise<WatchState> {
  const { ok, message: outcome } = await answerRequest(
    { id, answer, surface: 'terminal' },
    () => readBoard(system),
    system,
  );
  // The message may come to stand below another session's request.
  const owner = findOwner(id, loaded);
  const place = rowsOf(loaded.board, loaded.config).find(({ session }) => session === owner)?.place;
  const message = joined(': ', [place, outcome]);
  if (!ok || !state.peek) return { ...state, message };
  // The peek stays open, since in the list a repeated digit would go to a terminal, and to the dialog in it.
  return { ...state, message, lastAnsweredId: id, peek: { ...state.peek, answeredId: id } };
}
