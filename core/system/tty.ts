import { statSync } from 'node:fs';

/**
 * When a program last read input from a terminal: a key, or the report that the terminal has gained or lost the
 * focus. It needs no permission. Linux moves the time at most once in eight seconds, and never past the input.
 */
export function readLastInputTime(tty: string | null | undefined): number {
  try {
    return (tty && statSync(tty, { throwIfNoEntry: false })?.atimeMs) || 0;
  } catch {
    return 0;
  }
}
