import type { Command } from './run.ts';

/** The command line that runs this same program, whether it is installed or started from its package. */
export function ownCommand(...args: string[]): Command['argv'] {
  return [process.execPath, process.argv[1] ?? '', ...args];
}
