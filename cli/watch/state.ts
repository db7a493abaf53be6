// What the live board remembers between key presses, and how that keeps up with the board.
import type { SessionAction } from '../../actions/action.ts';
import { nextRequest } from '../../actions/next.ts';
import type { LoadedBoard } from '../../board/read.ts';
import type { Request } from '../../core/model/request.ts';
import type { Session } from '../../core/model/session.ts';
import { hasFullText } from '../../render/full-text.ts';
import { rowIdOf } from '../../render/row-id.ts';
import type { Frame, PeekView, WatchView } from '../../render/terminal/watch-view.ts';
import { followed, rowOrder, type Selection } from './selection.ts';

export interface Peek extends PeekView {
  /** Identifies the request or message that `top` is a position in, if the session has one. */
  textId: string | null;
}

interface TextInput {
  prompt: string;
  text: string;
}

/** The reason for a deny, or the user's own answer to a question. Without `answers`, the text is dropped. */
export interface AnswerInput extends TextInput {
  answers: { request: Request; verb: 'deny' | 'choose' } | null;
}

/** A peek as it was drawn, with its session as that was then. */
export interface ShownPeek extends Peek {
  session: Session | undefined;
}

export interface WatchState extends Selection, Omit<WatchView, 'keyHints'> {
  /** The board closes once it has taken the user to a session. */
  isOnce?: boolean;
  /** How many times an action has selected another session. */
  jumps?: number;
  peek?: Peek;
  /** When Return last ended a text, or was repeated after that. */
  returnedAt?: number;
  /** Keys that were typed while this request was being answered do nothing. */
  lastAnsweredId?: string;
  /**
   * The action, its question and the text typed so far, while an action is asking for text. If its
   * session goes, it stays to take the rest of the text, which must not run as keys.
   */
  input: (TextInput & { action: SessionAction }) | AnswerInput | null;
}

export const QUIT = 'quit';
export type Outcome = WatchState | typeof QUIT;

/** What was on the screen when a key was pressed. It is out of date if the key had to wait its turn. */
export interface Seen {
  /** Every session's key, including those that the filter left out. */
  order: string[];
  jumps: number | undefined;
  /** The keys of the sessions that showed a digit. */
  numbered: string[];
  pageLines: number;
  peek?: ShownPeek;
}

export function sessionWith(key: string | undefined, { board }: LoadedBoard): Session | undefined {
  return [...board.sessions, ...board.ended].find((session) => rowIdOf(session) === key);
}

/** The session that an action's key is for. While there is a peek, that is never another than the one shown. */
export function targetOf({ peek, selected }: WatchState, loaded: LoadedBoard): Session | undefined {
  return sessionWith(peek ? peek.key : selected, loaded);
}

export function peekAt(session: Session, { config }: LoadedBoard): Peek {
  const { key, request, since } = session;
  return { key, top: 0, textId: hasFullText(session, config) ? (request?.id ?? String(since)) : null };
}

/** Follows the selected session to its row, and the peek to the start of its session's latest text. */
export function upToDate(state: WatchState, loaded: LoadedBoard): WatchState {
  const current = followed(state, rowOrder(loaded, state.filter));
  const { answeredId, key } = state.peek ?? {};
  const next = answeredId && nextRequest(loaded.board, answeredId, key);
  if (next) return { ...current, peek: { ...peekAt(next, loaded), isNext: true } };
  const session = sessionWith(key, loaded);
  const latest = session && peekAt(session, loaded);
  if (!latest || latest.textId === state.peek?.textId) return current;
  return { ...current, peek: { ...latest, hasChanged: true, answeredId } };
}

/** Adopts the position at which the part on the screen was really drawn. */
export function scrolledTo(state: WatchState, { top, progress }: Frame): WatchState {
  if (state.help) return { ...state, help: { top } };
  return state.peek ? { ...state, peek: { ...state.peek, top, ...progress } } : { ...state, top };
}
