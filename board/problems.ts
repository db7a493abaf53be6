import { messageOf } from '../core/base/errors.ts';
import type { Problem } from '../core/model/problem.ts';
import { type Paths, withTilde } from '../core/system/paths.ts';

export function readFailure(subject: string, error: unknown): Problem {
  return {
    kind: 'readFailed',
    what: `Cannot read ${subject}: ${messageOf(error)}`,
    remedy: 'Run claudebar doctor',
  };
}

/** Runs `read`. If it throws, adds a problem for the board to show and returns undefined. */
export function attempt<T>(problems: Problem[], subject: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    problems.push(readFailure(subject, error));
    return undefined;
  }
}

export function damagedFiles([first = '', ...others]: string[], paths: Paths): Problem {
  return {
    kind: 'damagedFile',
    what: others.length > 0 ? `${others.length + 1} stored files are damaged` : 'A stored file is damaged',
    remedy: `Delete ${withTilde(first, paths.userHome)}`,
  };
}
