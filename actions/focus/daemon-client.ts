// A session under a shared daemon has the variables and the parents of whichever terminal started the daemon.
// Its own terminal is found by the agent's client: in which folder that runs, and since when.
import path from 'node:path';
import type { DaemonClient } from '../../core/model/evidence.ts';
import { cwdOf, processesInTerminals } from './locate.ts';
import { run, type Steps } from './steps.ts';

export interface DaemonClientHint extends DaemonClient {
  cwd: string;
  /** Milliseconds since the session was created, and since it was last heard from. */
  age: number;
  silence: number;
  promptedAt: number;
}

/** How long a client may take to create its first session. */
const START_UP_MS = 10_000;
/** `ps` counts in whole seconds. */
const ROUNDING_MS = 1500;

/** Linux notes input on a tty only every eight seconds. */
const TTY_LAG_MS = 9000;

function* ageOf(pid: number): Steps<number> {
  const { stdout } = yield* run('ps', '-o', 'etime=', '-p', String(pid));
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = stdout.trim().split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

/** Undefined unless the evidence points at one alone. */
export function* findClient(
  { program, otherSubcommands, folderFlags, cwd, age, silence, promptedAt, isAlone }: DaemonClientHint,
  platform: string,
): Steps<number | undefined> {
  const notOther = otherSubcommands.map((subcommand) => `(?!${subcommand})`).join('');
  const found = yield* processesInTerminals(
    new RegExp(`^(\\S*node )?(\\S*/)?${program}(\\.js)?( ${notOther}|$)`),
  );
  const clients: { pid: number; tty: string; age: number }[] = [];
  // One terminal can hold a wrapper and the client itself.
  for (const { pid, tty, words } of new Map(found.map((client) => [client.tty, client])).values()) {
    const named = words.find((_, index) => folderFlags.includes(words[index - 1] ?? ''));
    if (path.resolve(yield* cwdOf(pid, platform), named ?? '.') === cwd)
      clients.push({ pid, tty, age: yield* ageOf(pid) });
  }
  const possible = clients.filter((client) => client.age + ROUNDING_MS >= silence);
  const creators = possible.filter(
    (client) => client.age + ROUNDING_MS >= age && client.age < age + START_UP_MS,
  );
  if (creators.length === 1) return creators[0]?.pid;
  // A session that was resumed, or begun with /new. The one client there may also be a bystander that has no
  // session yet, but then the prompt was not typed in its terminal.
  const [only] = isAlone && possible.length === 1 ? possible : [];
  return only && (yield* lastKeyAt(only.tty, platform)) > promptedAt - TTY_LAG_MS ? only.pid : undefined;
}

function* lastKeyAt(tty: string, platform: string): Steps<number> {
  const format = platform === 'linux' ? ['-c', '%X'] : ['-f', '%a'];
  return Number((yield* run('/usr/bin/stat', ...format, `/dev/${tty}`)).stdout) * 1000;
}
