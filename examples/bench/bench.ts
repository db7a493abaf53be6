// Times whole processes through the installed launcher, and compares each with starting Node on an empty
// script in the same run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import {
  addFakeSession,
  createInstalledHome,
  type FakeSession,
  type InstalledHome,
} from '../support/installed-home.ts';

const ROUNDS = Number(process.argv[2] ?? 60);
const WARM_UP_ROUNDS = 5;
const MEGABYTE = 1024 * 1024;
const CCSTATUSLINE = {
  args: [],
  script: fileURLToPath(new URL('../../node_modules/.bin/ccstatusline', import.meta.url)),
};

interface Case {
  name: string;
  installed: InstalledHome;
  args: string[];
  /** Another tool's script, to run with Node in place of the launcher. */
  script?: string;
  /** The time allowed, as a multiple of the time that Node takes to run an empty script. */
  budget?: number;
  env?: Record<string, string>;
  input?: string;
  before?: () => void;
}

/** One turn as Claude Code writes it: a few small lines among large ones that the board has no use for. */
function transcriptTurn(at: number, paddingBytes: number): string {
  const timestamp = new Date(at).toISOString();
  const call = { type: 'tool_use', id: `toolu_${at}`, name: 'Bash', input: { command: 'npm test' } };
  const lines = [
    { type: 'user', timestamp, message: { content: 'run the tests and fix what fails' } },
    { type: 'attachment', content: 'x'.repeat(paddingBytes) },
    { type: 'assistant', timestamp, message: { content: [call], stop_reason: 'tool_use' } },
    {
      type: 'user',
      timestamp,
      message: { content: [{ type: 'tool_result', tool_use_id: call.id, content: 'ok' }] },
    },
    { type: 'ai-title', aiTitle: 'Fix the failing tests' },
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** An installed home whose sessions are a third each working, ready and blocked, in separate repositories. */
function createPopulatedHome(
  count: number,
  firstTranscriptBytes = 0,
): { installed: InstalledHome; first: FakeSession } {
  const installed = createInstalledHome();
  const at = Date.now() - 60_000;
  const [first] = Array.from({ length: count }, (_, index) => {
    const session = addFakeSession(installed, `project-${index}`, 'main');
    session.hook('SessionStart', at, { source: 'startup' });
    session.hook('UserPromptSubmit', at + 1, { prompt: 'run the tests and fix what fails' });
    fs.appendFileSync(session.transcript, transcriptTurn(at + 2, 160_000));
    if (index % 3 === 1) session.hook('Stop', at + 3, { background_tasks: [] });
    if (index % 3 === 2)
      session.hook('PermissionRequest', at + 3, { tool_name: 'Bash', tool_input: { command: 'git push' } });
    session.register(['busy', 'idle', 'waiting'][index % 3] ?? '', at + 4, 'permission prompt');
    return session;
  });
  if (!first) throw new Error('the benchmark needs a session');
  for (let size = 0; size < firstTranscriptBytes; size += 160_000)
    fs.appendFileSync(first.transcript, transcriptTurn(at + 2, 160_000));
  return { installed, first };
}

function menuCase(name: string, { installed }: ReturnType<typeof createPopulatedHome>, budget: number): Case {
  return { name, installed, budget, args: ['menu'] };
}

function statusLineCase(
  name: string,
  { installed, first }: ReturnType<typeof createPopulatedHome>,
  overrides: Partial<Case>,
): Case {
  return {
    name,
    installed,
    args: ['statusline'],
    env: first.env,
    input: JSON.stringify(first.statusInput()),
    ...overrides,
  };
}

function growingCase(name: string, { installed, first }: ReturnType<typeof createPopulatedHome>): Case {
  return {
    name,
    installed,
    args: ['menu'],
    before: () => fs.appendFileSync(first.transcript, transcriptTurn(Date.now(), 2000)),
  };
}

function firstReadCase(name: string, { installed }: ReturnType<typeof createPopulatedHome>): Case {
  return {
    name,
    installed,
    args: ['menu'],
    before: () => fs.rmSync(`${installed.system.paths.cache}/board.json`, { force: true }),
  };
}

/** Imports ten events for each of 100 sessions, in the Bash hook's format, which has one file per event. */
function importCase(installed: InstalledHome): Case {
  const { bridge } = installed.system.paths;
  const before = (): void => {
    for (let index = 0; index < 1000; index++) {
      const record = {
        session_id: `s${index % 100}`,
        origin: `sbx:box-${index % 10}`,
        project: 'shop',
        branch: 'main',
        cwd: '/code/shop',
        state: 'working',
        prompt: 'run the tests',
        ts: Math.floor(Date.now() / 1000),
      };
      fs.writeFileSync(`${bridge}/evt_${index}.json`, JSON.stringify(record));
    }
  };
  return {
    name: 'Importing 1,000 sandbox records',
    installed,
    args: ['bridge', 'import'],
    budget: 10,
    before,
  };
}

function timeProcess(
  program: string,
  args: string[],
  { installed, env, input }: Omit<Case, 'name' | 'args'>,
): { ms: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    env: env ?? installed.env,
    input,
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  if (status !== 0 || stdout.includes('⚠'))
    throw new Error(`${args.join(' ')} failed: ${String(stdout)}${String(stderr)}`);
  return { ms, output: String(stderr) };
}

function measurePeakMegabytes(measured: Case): number {
  const { home, system } = measured.installed;
  fs.writeFileSync(
    `${home}/peak.cjs`,
    'process.on("exit", () => require("fs").writeSync(2, `${process.resourceUsage().maxRSS}`))',
  );
  measured.before?.();
  // Through a shell, because on Linux a direct child's peak starts from that of this process.
  const args = [
    '-c',
    '"$@"; exit',
    'sh',
    process.execPath,
    '-r',
    `${home}/peak.cjs`,
    measured.script ?? `${system.paths.lib}/${measured.args[0] === 'bridge' ? 'cli' : 'start'}.cjs`,
    ...measured.args,
  ];
  return Number(timeProcess('/bin/sh', args, measured).output) / 1024;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

const small = createPopulatedHome(10);
const large = createPopulatedHome(10, 100 * MEGABYTE);
const hooked = createPopulatedHome(10);
const cases: Case[] = [
  {
    name: 'One hook',
    installed: hooked.installed,
    args: ['hook', 'claude'],
    budget: 1.35,
    env: hooked.first.env,
    input: JSON.stringify(
      hooked.first.payload('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'ls' } }),
    ),
    before: () => hooked.first.hook('Stop', Date.now(), { background_tasks: [] }),
  },
  menuCase('Menu, 10 sessions', small, 1.6),
  menuCase('Menu, 10 sessions, one with a 100 MB transcript', large, 1.6),
  menuCase('Menu, 100 sessions', createPopulatedHome(100), 2.5),
  menuCase('Menu, 1,000 sessions', createPopulatedHome(1000), 16),
  statusLineCase('Status line, 10 sessions', small, { budget: 1.7 }),
  statusLineCase('The same, with a 100 MB transcript', large, { budget: 1.7 }),
  statusLineCase('ccstatusline 2.2.30, default widgets', small, CCSTATUSLINE),
  statusLineCase('The same, with a 100 MB transcript', large, CCSTATUSLINE),
  importCase(createInstalledHome()),
  growingCase('10 sessions, one transcript grown since the last read', small),
  growingCase('The same, and that transcript is 100 MB', large),
  firstReadCase('First read (no cache), 10 sessions', small),
  firstReadCase('The same, one with a 100 MB transcript', large),
];

// Round by round rather than case by case, so that a busy moment on the machine hits all cases alike.
const emptyScript = `${small.installed.home}/empty.cjs`;
fs.writeFileSync(emptyScript, '');
const baseline: number[] = [];
const samples = cases.map((): number[] => []);
for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
  for (const [index, measured] of cases.entries()) {
    measured.before?.();
    baseline.push(timeProcess(process.execPath, [emptyScript], small).ms);
    const { script, installed, args } = measured;
    const program = script ? process.execPath : installed.system.paths.launcher;
    samples[index]?.push(timeProcess(program, script ? [script] : args, measured).ms);
  }
}

const emptyStartMs = median(baseline);
const settings = fs.readFileSync(`${small.installed.home}/.claude/settings.json`, 'utf8');
console.log(
  `Node ${process.version}, ${os.type()} ${os.arch()}, ${os.cpus().length} × ${os.cpus()[0]?.model}`,
);
console.log(`Empty Node start: ${emptyStartMs.toFixed(1)} ms. Medians of ${ROUNDS} runs.`);
console.log(`Hooks per Claude Code tool call: ${settings.match(/"(Pre|Post)Tool\w+"/g)?.length ?? 0}\n`);
console.log('| Work | Time | Ratio | Budget | Memory |\n|---|---|---|---|---|');
for (const [index, measured] of cases.entries()) {
  const ms = median(samples[index]?.slice(WARM_UP_ROUNDS) ?? []);
  const budget = measured.budget
    ? `${measured.budget}×${ms / emptyStartMs > measured.budget ? ' (over)' : ''}`
    : '';
  console.log(
    `| ${measured.name} | ${ms.toFixed(0)} ms | ${(ms / emptyStartMs).toFixed(2)}× | ${budget} | ${measurePeakMegabytes(measured).toFixed(0)} MB |`,
  );
}
