// What the Bar should be doing about a board: whether to show it, when to blink, and where the wheel has got to.
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { isBlocked, subjectOf } from '../../render/pixel/subject.ts';

/** A session's time can move by a little when its second signal arrives. */
const SAME_BLOCK_WITHIN_MS = 2000;
export const CHOICE_HOLDS_MS = 10_000;

/** Session key to the time at which it became blocked. */
export type Blocks = ReadonlyMap<string, number>;

export interface WheelChoice {
  key: string;
  at: number;
  /** Those that the user turned the wheel in spite of. */
  blocks: Blocks;
}

export function blocksOf({ sessions }: Board): Blocks {
  return new Map(sessions.filter(isBlocked).map(({ key, since }) => [key, since]));
}

export function newlyBlocked({ sessions }: Board, known: Blocks): Session | undefined {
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
  const holds = choice && board.now - choice.at < CHOICE_HOLDS_MS && !newlyBlocked(board, choice.blocks);
  return holds && board.sessions.some(({ key }) => key === choice.key) ? choice.key : undefined;
}

export function turned(
  choice: WheelChoice | undefined,
  notches: number,
  board: Board,
): WheelChoice | undefined {
  const from = chosenKey(choice, board) ?? subjectOf(board)?.key;
  const index = board.sessions.findIndex(({ key }) => key === from);
  const session = board.sessions.at((index + notches) % board.sessions.length);
  return session && { key: session.key, at: board.now, blocks: blocksOf(board) };
}
