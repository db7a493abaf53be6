import pLimit, { type LimitFunction } from 'p-limit';

export type Queue = LimitFunction;

/** A queue that runs its tasks one at a time, in order. A task that fails does not hold up the next. */
export function serialQueue(): Queue {
  return pLimit(1);
}
