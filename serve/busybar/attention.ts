// Pure rules for the BUSY Bar: whether to show the board, when to blink, and which session the wheel has
// chosen.
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { isBlocked, subjectOf } from '../../render/pixel/subject.ts';

/** A blocked session's `since` can shift a little when a second source reports the same request. */
const SAME_BLOCK_WITHIN_MS = 2000;
export const CHOICE_HOLDS_MS = 10_000;

/** Maps the key of each blocked session to the time at which it became blocked. */
export type BlockedSessions = ReadonlyMap<string, number>;

export interface WheelChoice {
  key: string;
  at: number;
  /**
   * The sessions that were already blocked when the wheel was turned. Only a new block cancels the choice.
   */
  alreadyBlocked: BlockedSessions;
}

export function blockedSessionsOf({ sessions }: Board): BlockedSessions {
  return new Map(sessions.filter(isBlocked).map(({ key, since }) => [key, since]));
}

export function newlyBlocked({ sessions }: Board, known: BlockedSessions): Session | undefined {
  return sessions.find(
    (session) =>
      isBlocked(session) && Math.abs(session.since - (known.get(session.key) ?? 0)) > SAME_BLOCK_WITHIN_MS,
  );
}

export function isBusy({ sessions }: Board): boolean {
  return sessions.some((session) => isBlocked(session) || (session.state === 'working' && !session.snoozed));
}

export function lastChange({ sessions }: Board): number {
  return Math.max(0, ...sessions.filter(({ snoozed }) => !snoozed).map(({ since }) => since));
}

export function chosenKey(choice: WheelChoice | undefined, board: Board): string | undefined {
  const holds =
    choice && board.now - choice.at < CHOICE_HOLDS_MS && !newlyBlocked(board, choice.alreadyBlocked);
  return holds && board.sessions.some(({ key }) => key === choice.key) ? choice.key : undefined;
}

export function choiceAfterTurn(
  choice: WheelChoice | undefined,
  notches: number,
  board: Board,
): WheelChoice | undefined {
  const from = chosenKey(choice, board) ?? subjectOf(board)?.key;
  const index = board.sessions.findIndex(({ key }) => key === from);
  const session = board.sessions.at((index + notches) % board.sessions.length);
  return session && { key: session.key, at: board.now, alreadyBlocked: blockedSessionsOf(board) };
}
