// A session under a shared daemon has the environment and ancestors of whichever terminal started the daemon.
// Its real terminal is the one that runs the agent's client, which is identified by its folder and its age.
import path from 'node:path';
import type { DaemonClient } from '../../core/model/evidence.ts';
import { listTerminalProcesses, readCwd } from './locate.ts';
import { runCommand, type Steps } from './steps.ts';

export interface DaemonClientHint extends DaemonClient {
  cwd: string;
  /** Milliseconds since the session was created. */
  age: number;
  /** Milliseconds since the session's last hook event. */
  silence: number;
  /** When the user last sent the session a prompt. */
  promptedAt: number;
}

/** How long a client may take to create its first session. */
const START_UP_MS = 10_000;
/** The tolerance for a process's age, which `ps` gives in whole seconds. */
const ROUNDING_MS = 1500;

/** Linux updates a tty's access time, which shows the last key press, only every eight seconds. */
const TTY_LAG_MS = 9000;

function* readProcessAge(pid: number): Steps<number> {
  const { stdout } = yield* runCommand('ps', '-o', 'etime=', '-p', String(pid));
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = stdout.trim().split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

/** Finds the pid of the session's client. Returns undefined unless the evidence points to exactly one. */
export function* findClient(
  { program, otherSubcommands, folderFlags, cwd, age, silence, promptedAt, isAlone }: DaemonClientHint,
  platform: string,
): Steps<number | undefined> {
  const notOther = otherSubcommands.map((subcommand) => `(?!${subcommand})`).join('');
  const found = yield* listTerminalProcesses(
    new RegExp(`^(\\S*node )?(\\S*/)?${program}(\\.js)?( ${notOther}|$)`),
  );
  const clients: { pid: number; tty: string; age: number }[] = [];
  // Only one process is kept for each tty, since a terminal can hold both a wrapper and the client itself.
  for (const { pid, tty, words } of new Map(found.map((client) => [client.tty, client])).values()) {
    const folder = words.find((_, index) => folderFlags.includes(words[index - 1] ?? ''));
    if (path.resolve(yield* readCwd(pid, platform), folder ?? '.') === cwd)
      clients.push({ pid, tty, age: yield* readProcessAge(pid) });
  }
  const possible = clients.filter((client) => client.age + ROUNDING_MS >= silence);
  const creators = possible.filter(
    (client) => client.age + ROUNDING_MS >= age && client.age < age + START_UP_MS,
  );
  if (creators.length === 1) return creators[0]?.pid;
  // No single client started with the session, as when it was resumed or begun with /new. The folder's only
  // client may be an unrelated one with no session yet, so its terminal must have had input for the prompt.
  const [only] = isAlone && possible.length === 1 ? possible : [];
  return only && (yield* readLastKeyTime(only.tty, platform)) > promptedAt - TTY_LAG_MS
    ? only.pid
    : undefined;
}

function* readLastKeyTime(tty: string, platform: string): Steps<number> {
  const format = platform === 'linux' ? ['-c', '%X'] : ['-f', '%a'];
  return Number((yield* runCommand('/usr/bin/stat', ...format, `/dev/${tty}`)).stdout) * 1000;
}
