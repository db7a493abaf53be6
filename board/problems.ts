import { messageOf } from '../core/base/errors.ts';
import type { Problem } from '../core/model/session.ts';
import { type Paths, withTilde } from '../core/system/paths.ts';

export const ASK_DOCTOR = 'Run claudebar doctor';

/** Turns an exception into a row on the board. */
export function attempt<T>(problems: Problem[], subject: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    problems.push({ what: `Cannot read ${subject}: ${messageOf(error)}`, remedy: ASK_DOCTOR });
    return undefined;
  }
}

export function damagedFiles([first = '', ...others]: string[], paths: Paths): Problem {
  return {
    what: others.length > 0 ? `${others.length + 1} stored files are damaged` : 'A stored file is damaged',
    remedy: `Delete ${withTilde(first, paths.userHome)}`,
  };
}
