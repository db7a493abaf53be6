// Times whole processes through the installed launcher, against an empty Node start in the same run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import { type Actor, addActor, openStage, type Stage } from '../support/installed-home.ts';

const ROUNDS = Number(process.argv[2] ?? 60);
const WARM_UP_ROUNDS = 5;
const MEGABYTE = 1024 * 1024;
const CCSTATUSLINE = {
  args: [],
  script: fileURLToPath(new URL('../../node_modules/.bin/ccstatusline', import.meta.url)),
};

interface Case {
  name: string;
  stage: Stage;
  args: string[];
  /** Another tool's script, to run with Node in place of the launcher. */
  script?: string;
  /** At most this many empty Node starts. */
  budget?: number;
  env?: Record<string, string>;
  input?: string;
  before?: () => void;
}

/** One turn as Claude Code writes it: a few small lines among large ones that the board has no use for. */
function turn(at: number, paddingBytes: number): string {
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

/** A third each of ready, working and blocked sessions, every one in a repository of its own. */
function populated(count: number, firstTranscriptBytes = 0): { stage: Stage; first: Actor } {
  const stage = openStage();
  const at = Date.now() - 60_000;
  const [first] = Array.from({ length: count }, (_, index) => {
    const actor = addActor(stage, `project-${index}`, 'main');
    actor.hook('SessionStart', at, { source: 'startup' });
    actor.hook('UserPromptSubmit', at + 1, { prompt: 'run the tests and fix what fails' });
    fs.appendFileSync(actor.transcript, turn(at + 2, 160_000));
    if (index % 3 === 1) actor.hook('Stop', at + 3, { background_tasks: [] });
    if (index % 3 === 2)
      actor.hook('PermissionRequest', at + 3, { tool_name: 'Bash', tool_input: { command: 'git push' } });
    actor.register(['busy', 'idle', 'waiting'][index % 3] ?? '', at + 4, 'permission prompt');
    return actor;
  });
  if (!first) throw new Error('a stage needs a session');
  for (let size = 0; size < firstTranscriptBytes; size += 160_000)
    fs.appendFileSync(first.transcript, turn(at + 2, 160_000));
  return { stage, first };
}

function menuCase(name: string, { stage }: ReturnType<typeof populated>, budget: number): Case {
  return { name, stage, budget, args: ['menu'] };
}

function statusLineCase(
  name: string,
  { stage, first }: ReturnType<typeof populated>,
  more: Partial<Case>,
): Case {
  return {
    name,
    stage,
    args: ['statusline'],
    env: first.env,
    input: JSON.stringify(first.statusInput()),
    ...more,
  };
}

function growingCase(name: string, { stage, first }: ReturnType<typeof populated>): Case {
  return {
    name,
    stage,
    args: ['menu'],
    before: () => fs.appendFileSync(first.transcript, turn(Date.now(), 2000)),
  };
}

function firstLookCase(name: string, { stage }: ReturnType<typeof populated>): Case {
  return {
    name,
    stage,
    args: ['menu'],
    before: () => fs.rmSync(`${stage.system.paths.cache}/board.json`, { force: true }),
  };
}

/** Ten events each of 100 sessions, in the Bash hook's format: the one that sends a record per event. */
function importCase(stage: Stage): Case {
  const { bridge } = stage.system.paths;
  const before = (): void => {
    for (let index = 0; index < 1000; index++) {
      const where = { origin: `sbx:box-${index % 10}`, project: 'shop', branch: 'main', cwd: '/code/shop' };
      const record = {
        session_id: `s${index % 100}`,
        ...where,
        state: 'working',
        prompt: 'run the tests',
        ts: Math.floor(Date.now() / 1000),
      };
      fs.writeFileSync(`${bridge}/evt_${index}.json`, JSON.stringify(record));
    }
  };
  return { name: 'Importing 1,000 sandbox records', stage, args: ['bridge', 'import'], budget: 10, before };
}

function timed(
  program: string,
  args: string[],
  { stage, env, input }: Omit<Case, 'name' | 'args'>,
): { ms: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    env: env ?? stage.env,
    input,
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  if (status !== 0 || stdout.includes('⚠'))
    throw new Error(`${args.join(' ')} failed: ${String(stdout)}${String(stderr)}`);
  return { ms, output: String(stderr) };
}

function peakMegabytes(measured: Case): number {
  const { home, system } = measured.stage;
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
  return Number(timed('/bin/sh', args, measured).output) / 1024;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

const small = populated(10);
const large = populated(10, 100 * MEGABYTE);
const hooked = populated(10);
const cases: Case[] = [
  {
    name: 'One hook',
    stage: hooked.stage,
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
  menuCase('Menu, 100 sessions', populated(100), 2.5),
  menuCase('Menu, 1,000 sessions', populated(1000), 16),
  statusLineCase('Status line, 10 sessions', small, { budget: 1.7 }),
  statusLineCase('The same, with a 100 MB transcript', large, { budget: 1.7 }),
  statusLineCase('ccstatusline 2.2.30, default widgets', small, CCSTATUSLINE),
  statusLineCase('The same, with a 100 MB transcript', large, CCSTATUSLINE),
  importCase(openStage()),
  growingCase('10 sessions, one transcript grown since the last look', small),
  growingCase('The same, and that transcript is 100 MB', large),
  firstLookCase('First look (no cache), 10 sessions', small),
  firstLookCase('The same, one with a 100 MB transcript', large),
];

// Round by round rather than case by case, so that a busy moment on the machine hits all cases alike.
const emptyScript = `${small.stage.home}/empty.cjs`;
fs.writeFileSync(emptyScript, '');
const baseline: number[] = [];
const samples = cases.map((): number[] => []);
for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
  for (const [index, measured] of cases.entries()) {
    measured.before?.();
    baseline.push(timed(process.execPath, [emptyScript], small).ms);
    const { script, stage, args } = measured;
    const [program, words] = script ? [process.execPath, [script]] : [stage.system.paths.launcher, args];
    samples[index]?.push(timed(program, words, measured).ms);
  }
}

const empty = median(baseline);
const settings = fs.readFileSync(`${small.stage.home}/.claude/settings.json`, 'utf8');
console.log(
  `Node ${process.version}, ${os.type()} ${os.arch()}, ${os.cpus().length} × ${os.cpus()[0]?.model}`,
);
console.log(`Empty Node start: ${empty.toFixed(1)} ms. Medians of ${ROUNDS} runs.`);
console.log(`Hooks per Claude Code tool call: ${settings.match(/"(Pre|Post)Tool\w+"/g)?.length ?? 0}\n`);
console.log('| Work | Time | Ratio | Budget | Memory |\n|---|---|---|---|---|');
for (const [index, measured] of cases.entries()) {
  const ms = median(samples[index]?.slice(WARM_UP_ROUNDS) ?? []);
  const budget = measured.budget ? `${measured.budget}×${ms / empty > measured.budget ? ' (over)' : ''}` : '';
  console.log(
    `| ${measured.name} | ${ms.toFixed(0)} ms | ${(ms / empty).toFixed(2)}× | ${budget} | ${peakMegabytes(measured).toFixed(0)} MB |`,
  );
}
