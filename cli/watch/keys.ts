// What each key press does in the live board.
import type { Key } from 'node:readline';
import type { ActionContext, ActionResult, SessionAction } from '../../actions/action.ts';
import { actionForKey } from '../../actions/offers.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import type { Session } from '../../core/model/session.ts';
import { allRows, groupsOf } from '../../render/rows.ts';

export interface WatchState {
  /** The selected session's key, so that the selection stays with its session when rows move. */
  selected: string;
  /** The selected row's index, which is where the selection stays if its session leaves the board. */
  position: number;
  message: string | null;
  /** The action, its question and the text typed so far, while an action is asking for text. */
  input: { action: SessionAction; prompt: string; text: string } | null;
}

export const QUIT = 'quit';

function sessionsInOrder({ board, config }: LoadedBoard): Session[] {
  return allRows(groupsOf(board, config)).map(({ session }) => session);
}

export function withSelection(state: WatchState, loaded: LoadedBoard, step = 0): WatchState {
  const sessions = sessionsInOrder(loaded);
  const found = sessions.findIndex(({ key }) => key === state.selected);
  const position = Math.max(0, Math.min((found < 0 ? state.position : found) + step, sessions.length - 1));
  // Text that was being typed for a session that has left must not go to its neighbour.
  return {
    ...state,
    position,
    selected: sessions[position]?.key ?? '',
    input: found < 0 ? null : state.input,
  };
}

export function isEnter({ name }: Key): boolean {
  return name === 'return' || name === 'enter';
}

export async function onKey(
  before: WatchState,
  text: string | undefined,
  key: Key,
  context: ActionContext,
): Promise<WatchState | typeof QUIT> {
  const state = { ...before, message: null };
  const { loaded } = context;
  const session = loaded.board.sessions.find((one) => one.key === state.selected);
  if (state.input && session) {
    const { action, text: typed } = state.input;
    if (isEnter(key)) return withResult({ ...state, input: null }, await action.run(session, context, typed));
    if (key.name === 'escape') return { ...state, input: null };
    return { ...state, input: { ...state.input, text: applyKeyToText(typed, text, key) } };
  }

  if (key.ctrl) return state;
  const name = isEnter(key) ? '⏎' : (key.name ?? text ?? '');
  if (name === 'q') return QUIT;
  if (name === 'up' || name === 'k') return withSelection(state, loaded, -1);
  if (name === 'down' || name === 'j') return withSelection(state, loaded, 1);

  const action = actionForKey('terminal', name, session);
  if (action?.target === 'board') return withResult(state, await action.run(loaded.board, context));
  if (!action || !session) return state;
  const input = action.argument?.input;
  if (!input) return withResult(state, await action.run(session, context));
  const prompt = translator(loaded.board.language)(input.prompt);
  return { ...state, input: { action, prompt, text: input.current(session) ?? '' } };
}

function withResult(state: WatchState, result: ActionResult | void): WatchState {
  if (!result) return state;
  return {
    ...state,
    selected: result.focused ?? state.selected,
    message: result.warning ?? result.notice ?? null,
  };
}

function applyKeyToText(typed: string, text: string | undefined, key: Key): string {
  if (key.name === 'backspace') return [...typed].slice(0, -1).join('');
  return text && !key.ctrl ? typed + text : typed;
}
