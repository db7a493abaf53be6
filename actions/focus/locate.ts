// Where a process runs: its tty, the programs above it and what they put in its environment.
import { terminalVariables } from '../../core/system/terminal-env.ts';
import { run, type Steps } from './steps.ts';

export interface Ancestor {
  pid: number;
  /** A name on Linux, often a whole path on macOS. */
  command: string;
}

export interface ProcessLocation {
  tty: string | null;
  /** Nearest first. */
  ancestors: Ancestor[];
  env: Record<string, string | undefined>;
}

const MOST_ANCESTORS = 30;

/** `reported` is what a hook saw. Without it, the environment is read from the process. */
export function* locate(
  known: number,
  platform: string,
  reported: ProcessLocation['env'] = {},
): Steps<ProcessLocation> {
  const { stdout } = yield* run(
    'ps',
    '-A',
    ...['pid=', 'ppid=', 'tty=', 'comm='].flatMap((column) => ['-o', column]),
  );
  const rows = [...stdout.matchAll(/^ *(\d+) +(\d+) +(\S+) +(.*)$/gm)];
  const table = new Map(
    rows.map(([, own, parent, tty = '', command = '']) => [
      Number(own),
      { parent: Number(parent), tty, command },
    ]),
  );
  // A script that has reported is gone by now, so whatever still runs on its tty stands in for it.
  const pid = known || ([...table].findLast(([, { tty }]) => `/dev/${tty}` === reported.TTY)?.[0] ?? -1);

  const ancestors: Ancestor[] = [];
  for (
    let next = table.get(pid)?.parent ?? 0;
    next > 1 && ancestors.length < MOST_ANCESTORS;
    next = table.get(next)?.parent ?? 0
  ) {
    ancestors.push({ pid: next, command: table.get(next)?.command ?? '' });
  }
  const tty = table.get(pid)?.tty;
  const env = Object.keys(reported).length > 0 ? reported : yield* environmentOf(pid, platform);
  return { tty: tty && !tty.startsWith('?') ? `/dev/${tty}` : null, ancestors, env };
}

function* environmentOf(pid: number, platform: string): Steps<ProcessLocation['env']> {
  const assignments =
    platform === 'linux'
      ? (yield* run('cat', `/proc/${pid}/environ`)).stdout.split('\0')
      : // The variables follow the arguments, with nothing but a space between them.
        (yield* run('ps', 'eww', '-o', 'command=', '-p', String(pid))).stdout.split(/ (?=\w+=)/);
  const pairs = assignments.map((pair): [string, string] => [
    pair.split('=', 1)[0] ?? '',
    pair.slice(pair.indexOf('=') + 1),
  ]);
  return terminalVariables(Object.fromEntries(pairs));
}

/** The processes that have a terminal and whose command line matches. */
export function* processesInTerminals(
  pattern: RegExp,
): Steps<{ pid: number; tty: string; words: string[] }[]> {
  const { stdout } = yield* run('ps', '-A', '-ww', '-o', 'pid=', '-o', 'tty=', '-o', 'args=');
  return [...stdout.matchAll(/^ *(\d+) +([^?\s]\S*) +(.*)$/gm)]
    .filter(([, , , args = '']) => pattern.test(args))
    .map(([, pid, tty = '', args = '']) => ({ pid: Number(pid), tty, words: args.split(' ') }));
}

export function* cwdOf(pid: number, platform: string): Steps<string> {
  if (platform === 'linux') return (yield* run('readlink', `/proc/${pid}/cwd`)).stdout;
  return (
    /^n(.*)$/m.exec((yield* run('lsof', '-a', '-d', 'cwd', '-Fn', '-p', String(pid))).stdout)?.[1] ?? '/'
  );
}
