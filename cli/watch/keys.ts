// What each key press does in the live board, in each of its modes.
import type { Key } from 'node:readline';
import type { ActionContext } from '../../actions/action.ts';
import { actionsWithKeys } from '../../actions/offers.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import { onAnswerKey, onAnswerText } from './answer-keys.ts';
import { edited, type Press, pressOf, stepOf } from './press.ts';
import { runKey, withResult } from './run-action.ts';
import { followed, moved, rowOrder } from './selection.ts';
import {
  type Outcome,
  type Peek,
  peekAt,
  QUIT,
  type Seen,
  sessionWith,
  targetOf,
  upToDate,
  type WatchState,
} from './state.ts';

/** A key that is held down repeats within this time. */
const KEY_REPEAT_MS = 1000;

export async function onKey(
  before: WatchState,
  sequence: string | undefined,
  key: Key,
  context: ActionContext,
  seen: Seen,
): Promise<Outcome> {
  const { loaded } = context;
  const current = upToDate({ ...before, message: null }, loaded);
  // A key that was typed ahead of a jump was not meant for the session that the jump selected.
  const state = seen.jumps === before.jumps ? current : followed(current, []);
  const typed = pressOf(sequence, key);
  const isArrow = typed.name === 'up' || typed.name === 'down';
  if (state.input && (targetOf(state, loaded) || !isArrow))
    return onInputKey(state, state.input, typed, context);
  if (state.isTypingFilter) return onFilterKey(state, typed, loaded, seen);
  const now = context.system.now();
  // A Return that is still held would go to a session, and then press Yes in its dialog.
  if (typed.name === '⏎' && now - (state.returnedAt ?? -Infinity) < KEY_REPEAT_MS)
    return { ...state, message: before.message, returnedAt: now };

  const press = withoutCapsLock(typed);
  const idle = { ...state, input: null };
  if (press.name === 'q') return QUIT;
  if (state.help) return onHelpKey(idle, state.help.top, press, seen);
  if (press.name === '?') return { ...idle, help: { top: 0 } };
  if (state.peek) return onPeekKey(idle, state.peek, press, context, seen);
  return onListKey(idle, press, context, seen);
}

/** Pasted text may fill in a name or the filter, but never acts as keys. */
export function onPaste(
  state: WatchState,
  sequence: string | undefined,
  key: Key,
  loaded: LoadedBoard,
): WatchState {
  const { text } = pressOf(sequence, key);
  if (state.input) return { ...state, input: { ...state.input, text: state.input.text + text } };
  return state.isTypingFilter ? withFilter(state, (state.filter ?? '') + text, loaded) : state;
}

/** A capital acts as its small letter, unless it has an action of its own. */
function withoutCapsLock(press: Press): Press {
  const hasAction = actionsWithKeys('terminal').some(({ key }) => key?.name === press.name);
  return hasAction ? press : { ...press, name: press.name.toLowerCase() };
}

async function onInputKey(
  state: WatchState,
  input: NonNullable<WatchState['input']>,
  press: Press,
  context: ActionContext,
): Promise<Outcome> {
  if (press.name === 'escape') return { ...state, input: null };
  if (press.name !== '⏎') return { ...state, input: { ...input, text: edited(input.text, press) } };
  if ('answers' in input) {
    const answered = await onAnswerText({ ...state, input: null }, input, context);
    return { ...answered, returnedAt: context.system.now() };
  }
  const session = targetOf(state, context.loaded);
  const result = session && (await input.action.run(session, context, input.text));
  return withResult({ ...state, input: null }, result, context);
}

function onFilterKey(state: WatchState, press: Press, loaded: LoadedBoard, seen: Seen): WatchState {
  if (press.name === '⏎') return { ...state, isTypingFilter: false };
  if (press.name === 'escape') return { ...withFilter(state, '', loaded), isTypingFilter: false };
  const step = press.text === '' ? stepOf(press, rowsPerPage(seen)) : undefined;
  if (step !== undefined) return moved(state, orderSeen(state, loaded, seen), step);
  return withFilter(state, edited(state.filter ?? '', press), loaded);
}

/** A new filter that leaves out the selected session selects its first match. */
function withFilter(state: WatchState, filter: string, loaded: LoadedBoard): WatchState {
  if (filter === (state.filter ?? '')) return state;
  const order = rowOrder(loaded, filter);
  const selected = order.includes(state.selected) ? state.selected : (order[0] ?? state.selected);
  return followed({ ...state, filter, selected }, order);
}

function onHelpKey(state: WatchState, top: number, press: Press, { pageLines }: Seen): WatchState {
  if (['escape', '?', ' '].includes(press.name)) return { ...state, help: undefined };
  return { ...state, help: { top: top + (stepOf(press, pageLines) ?? 0) } };
}

async function onPeekKey(
  state: WatchState,
  peek: Peek,
  press: Press,
  context: ActionContext,
  seen: Seen,
): Promise<Outcome> {
  if (press.name === 'escape' || press.name === ' ') return { ...state, peek: undefined };
  const step = stepOf(press, seen.pageLines);
  if (step !== undefined) return { ...state, peek: { ...peek, top: peek.top + step } };
  const answered = await onAnswerKey({ ...state, peek }, press.name, seen.peek, context);
  return answered ?? runKey(state, press.name, targetOf(state, context.loaded), context);
}

async function onListKey(
  state: WatchState,
  press: Press,
  context: ActionContext,
  seen: Seen,
): Promise<Outcome> {
  const { loaded } = context;
  const session = targetOf(state, loaded);
  const step = stepOf(press, rowsPerPage(seen));
  if (step !== undefined) return moved(state, orderSeen(state, loaded, seen), step);
  if (/^[1-9]$/.test(press.name)) return goToRow(state, seen.numbered[Number(press.name) - 1], context);
  switch (press.name) {
    case ' ':
      return session && !session.ended ? { ...state, peek: peekAt(session, loaded) } : state;
    case '/':
      return { ...state, isTypingFilter: true };
    case 'c':
      return { ...state, isCompact: !state.isCompact, top: 0 };
    case 'escape':
      if (state.filter) return withFilter(state, '', loaded);
      return state.isOnce ? QUIT : state;
    default:
      return runKey(state, press.name, session, context);
  }
}

async function goToRow(state: WatchState, key: string | undefined, context: ActionContext): Promise<Outcome> {
  if (key === undefined) return state;
  const session = sessionWith(key, context.loaded);
  if (session) return runKey(state, '⏎', session, context);
  return { ...state, message: translator(context.loaded.board.language)('rowLeft') };
}

function rowsPerPage({ numbered }: Seen): number {
  return Math.max(1, numbered.length);
}

/** The rows as they were on the screen, less those that the filter leaves out by now. */
function orderSeen({ filter }: WatchState, loaded: LoadedBoard, { order }: Seen): string[] {
  const matching = new Set(rowOrder(loaded, filter));
  return filter ? order.filter((key) => matching.has(key)) : order;
}
