import pLimit, { type LimitFunction } from 'p-limit';

export type Queue = LimitFunction;

/** Runs the tasks that it is given one at a time, in order. A task that fails does not hold up the next. */
export function serialQueue(): Queue {
  return pLimit(1);
}
