// The usage meters, which show how much of each account's allowance is used.
import { shortDuration } from '../core/language/duration.ts';
import type { Board, Meter } from '../core/model/board.ts';
import { isStale } from '../core/model/meters.ts';
import { AMBER_FROM, RED_FROM } from './levels.ts';
import { shortName, translatorFor } from './rows.ts';

export type Level = 'normal' | 'amber' | 'red' | 'stale';

export interface MeterRow {
  level: Level;
  percent: number;
  /** How many of the meter's CELLS are filled: at least one, unless nothing has been used. */
  filled: number;
  /** The percentage, the account, the length of its window and the time until that resets. */
  text: string;
}

export const CELLS = 10;

export function levelOf(meter: Meter, now: number): Level {
  if (isStale(meter, now)) return 'stale';
  const { percent } = meter;
  return percent >= RED_FROM ? 'red' : percent >= AMBER_FROM ? 'amber' : 'normal';
}

export function meterRows(board: Board): MeterRow[] {
  const { meters, now } = board;
  const say = translatorFor(board);
  return meters.map((meter) => {
    const { account, windowMinutes, percent, resetsAt, at, isFromSandbox } = meter;
    const name = `${isFromSandbox ? '📦 ' : ''}${shortName(account)}`;
    const level = levelOf(meter, now);
    const parts = [
      `${Math.floor(percent)}% ${name} ${shortDuration(windowMinutes * 60_000, say)}`,
      resetsAt !== null && say('resetsIn', shortDuration(resetsAt - now, say)),
      level === 'stale' && say('asOf', shortDuration(now - at, say)),
    ];
    return {
      level,
      percent,
      filled: Math.floor((percent / 100) * CELLS) || Number(percent > 0),
      text: parts.filter(Boolean).join(' · '),
    };
  });
}
