// `claudebar report`, with which a script puts its own row on the board.
import path from 'node:path';
import type { Command } from 'commander';
import { wrongUsage } from '../../core/base/errors.ts';
import { parseDuration } from '../../core/base/parse-duration.ts';
import { ensureDaemonAndRelay } from '../../core/daemon/start.ts';
import { AGENT_NAME } from '../../core/model/row.ts';
import { refreshMenu } from '../../core/system/menu-refresh.ts';
import type { System } from '../../core/system/system.ts';
import { recordScriptReport, STATE_WORDS } from '../../hooks/report/translate.ts';
import { sweepHourly } from '../../hooks/run-hook.ts';
import type { Context } from '../context.ts';

type Flag =
  | 'session'
  | 'agent'
  | 'title'
  | 'message'
  | 'task'
  | 'cwd'
  | 'tty'
  | 'terminalBundle'
  | 'cmuxWorkspace'
  | 'cmuxSurface';
type Options = Partial<Record<Flag, string>> & { ttl: string };

const LONGEST_ID = 500;

export function addReportCommand(program: Command, { system }: Context): void {
  program
    .command('report <state>')
    .description(`put a script on the board: ${[...STATE_WORDS.keys()].join(', ')}`)
    .option('-s, --session <id>', "by default the agent's own id, else the tty, else the folder")
    .option('--agent <name>', 'what kind of thing it is')
    .option('--title <text>')
    .option('-m, --message <text>', 'the command, question or error')
    .option('-t, --task <text>', 'what it is working on')
    .option('--cwd <folder>')
    .option('--tty <device>', 'the terminal that a click goes to')
    .option('--ttl <time>', 'drop the row after this long without a report', '24h')
    .option('--terminal-bundle <id>', 'the app that a click goes to')
    .option('--cmux-workspace <id>')
    .option('--cmux-surface <id>')
    .option('--cmux-socket <path>', 'accepted for cc-lights scripts, and not needed')
    .action((word: string, options: Options) => report(word, options, system));
}

async function report(word: string, options: Options, system: System): Promise<void> {
  const state = STATE_WORDS.get(word.toLowerCase());
  if (!state)
    throw wrongUsage(`"${word}" is not a state`, `use one of ${[...STATE_WORDS.keys()].join(', ')}`);
  const ttlMs = parseDuration(options.ttl, 's');
  if (!ttlMs)
    throw wrongUsage(
      `"${options.ttl}" is not a time`,
      'give seconds, or one such as 15m or 2h (30d at most)',
    );
  if ((options.session?.length ?? 0) > LONGEST_ID)
    throw wrongUsage('The session id is too long', `keep it to ${LONGEST_ID} characters`);

  const { terminalBundle, cmuxWorkspace, cmuxSurface } = options;
  const flags = {
    __CFBundleIdentifier: terminalBundle,
    CMUX_WORKSPACE_ID: cmuxWorkspace,
    CMUX_SURFACE_ID: cmuxSurface,
  };
  const terminal = Object.fromEntries(Object.entries(flags).filter(([, value]) => value));
  const tty = options.tty && path.resolve('/dev', options.tty);
  const cwd = options.cwd && path.resolve(options.cwd);
  const caller = { cwd: process.cwd(), tty: tty ?? (await readOwnTty(system)) };
  recordScriptReport(
    { ...options, state, ttlMs, tty, cwd, caller, terminal, agent: parseAgentName(options.agent) },
    system,
  );
  sweepHourly(system);

  if (/permission|waiting|error/.test(state)) await refreshMenu(system);
  ensureDaemonAndRelay(system);
}

function parseAgentName(given: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  const name = given
    .toLowerCase()
    .trim()
    .replace(/[\s_.]+/g, '-');
  if (!AGENT_NAME.test(name))
    throw wrongUsage(
      'An agent name is a letter and up to 23 more letters, digits or hyphens',
      'choose another',
    );
  return name;
}

/** Asks `ps` for this process's tty, since a script's own streams are often redirected. */
async function readOwnTty({ run }: System): Promise<string | undefined> {
  const name = (await run({ argv: ['ps', '-o', 'tty=', '-p', String(process.pid)] })).stdout.trim();
  return /^\w/.test(name) ? `/dev/${name}` : undefined;
}
