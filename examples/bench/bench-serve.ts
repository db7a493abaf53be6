// Measures `serve` as a real process: against a fake Bar on loopback, and as the hub of twenty computers.
import { execFile } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { snapshotRowsOf } from '../../bridge/send.ts';
import { STATES } from '../../core/model/states.ts';
import { request } from '../../core/system/http.ts';
import { demoBoard } from '../../render/demo.ts';
import { type Bar, fakeBar } from '../support/fake-bar.ts';
import { addActor, openStage, type Stage } from '../support/installed-home.ts';
import { type Served, startServe } from '../support/running-serve.ts';
import { play } from './play-recording.ts';

const RECORDINGS = [
  '02-permission-approved',
  '04b-esc-while-tool-runs',
  '05a-ask-user-question',
  '06a-api-429',
];
const STATE_OF_POSE: Record<string, string> = { thinking: 'working', done: 'ready', asleep: 'ready' };
const WARM_UP_MS = 20_000;
const REST_MS = 60_000;
const HOSTS = 20;
const SESSIONS_PER_HOST = 50;
const CHANGES_PER_HOST = 30;
const CHANGE_EVERY_MS = 500;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const spread = (times: number[]): string =>
  `median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`;
const row = (work: string, result: string, budget = ''): void =>
  console.log(`| ${work} | ${result} | ${budget} |`);

async function launch({ system, env }: Stage, args: string[], input = '', more = {}): Promise<string> {
  const running = promisify(execFile)(system.paths.launcher, args, {
    env: { ...env, ...more },
    maxBuffer: Infinity,
  });
  running.child.stdin?.end(input);
  return (await running).stdout;
}

async function withBar(measure: (stage: Stage, bar: Bar, served: Served) => Promise<void>): Promise<void> {
  const stage = openStage();
  const bar = await fakeBar();
  const settings = { BUSYBAR_TRANSPORT: 'wifi', BUSYBAR_DEVICE: bar.address, BUSYBAR_IDLE_CLEAR_S: '0' };
  const served = await startServe(stage, settings);
  while (!bar.playing()) await delay(50);
  await measure(stage, bar, served);
  await served.stop();
  await bar.close();
  if (bar.faults.length > 0) throw new Error(bar.faults.join('\n'));
}

async function recordings(stage: Stage, bar: Bar): Promise<void> {
  const shown = [{ state: 'ready', at: 0 }];
  bar.onDraw = () => {
    const pose = bar.playing()?.split('_')[1] ?? '';
    shown.push({ state: STATE_OF_POSE[pose] ?? pose, at: Date.now() });
  };
  const lags: number[] = [];
  for (const name of RECORDINGS) {
    const labels = await play(name, stage);
    await delay(1500);
    for (const [index, { state, at }] of labels.entries()) {
      if (state === 'ended' || state === (labels[index - 1]?.state ?? 'ready')) continue;
      const since = shown.slice(shown.findLastIndex((picture) => picture.at <= at));
      lags.push(Math.max(0, (since.find((picture) => picture.state === state)?.at ?? Infinity) - at));
    }
  }
  row(`From Claude Code's screen to the Bar, ${lags.length} changes of state`, spread(lags), '500 ms');
}

async function atRestAndStuck(stage: Stage, bar: Bar, served: Served): Promise<void> {
  const [first] = Array.from({ length: 10 }, (_, index) => {
    const actor = addActor(stage, `project-${index}`, 'main');
    actor.hook('UserPromptSubmit', Date.now(), { prompt: 'run the tests' });
    actor.register(index % 2 ? 'idle' : 'busy', Date.now());
    return actor;
  });
  await delay(WARM_UP_MS);
  async function restingCost(streamsScreen: boolean): Promise<string> {
    bar.streamsScreen = streamsScreen;
    const before = await served.cost();
    await delay(REST_MS);
    const { cpuMs, megabytes } = await served.cost();
    return `${(((cpuMs - before.cpuMs) / REST_MS) * 100).toFixed(2)}% of a core, ${megabytes.toFixed(0)} MB`;
  }
  row('At rest, showing 10 sessions on the Bar', await restingCost(false), '0.5%, 80 MB');
  row('The same, while the Bar streams its screen 10 times a second', await restingCost(true), '0.5%, 80 MB');

  async function hookAndMenu(): Promise<string> {
    const times = { hook: [] as number[], menu: [] as number[] };
    for (let round = 0; round < 30; round++) {
      const payload = first?.payload(round % 2 ? 'Stop' : 'PermissionRequest', {
        tool_name: 'Bash',
        tool_input: {},
      });
      for (const command of ['hook', 'menu'] as const) {
        const start = performance.now();
        await launch(
          stage,
          command === 'hook' ? ['hook', 'claude'] : ['menu'],
          command === 'hook' ? JSON.stringify(payload) : '',
          first?.env,
        );
        times[command].push(performance.now() - start);
        await delay(100);
      }
    }
    return `hook ${median(times.hook).toFixed(0)} ms, menu ${median(times.menu).toFixed(0)} ms`;
  }
  row('Beside a Bar that answers', await hookAndMenu());
  bar.gate = new Promise(() => undefined);
  row('Beside one that never answers', await hookAndMenu());
  await bar.close();
  row('Beside one that is unplugged', await hookAndMenu());
}

async function hub(
  name: string,
  send: (url: string, host: number, states: string[], change: number) => Promise<number[]>,
): Promise<void> {
  const stage = openStage();
  const served = await startServe(stage);
  const before = await served.cost();
  const start = performance.now();
  const times: number[] = [];
  const expected = new Map<string, string>();
  async function report(host: number): Promise<void> {
    const states = Array<string>(SESSIONS_PER_HOST).fill('working');
    await delay((host * CHANGE_EVERY_MS) / HOSTS);
    for (let change = 0; change <= CHANGES_PER_HOST; change++, await delay(CHANGE_EVERY_MS)) {
      if (change > 0) states[change] = STATES[1 + ((host + change) % 3)] ?? '';
      times.push(...(await send(served.url, host, states, change)));
    }
    states.forEach((state, index) => expected.set(`remote:host-${host} s${index}`, state));
  }
  await Promise.all(Array.from({ length: HOSTS }, (_, host) => report(host)));
  const { cpuMs, megabytes } = await served.cost();
  const share = ((cpuMs - before.cpuMs) / (performance.now() - start)) * 100;
  const { sessions } = JSON.parse(await launch(stage, ['status', '--json'])) as {
    sessions: Record<string, string>[];
  };
  const right = sessions.filter(({ origin, id, state }) => expected.get(`${origin} ${id}`) === state).length;
  const cost = `${share.toFixed(0)}% of a core, ${megabytes.toFixed(0)} MB`;
  row(
    name,
    `${right} of ${expected.size} right; ${times.length} requests, ${spread(times)}; ${cost}`,
    'No loss',
  );
  await served.stop();
}

async function timedRequest(url: string, method: 'PUT' | 'POST', body: object): Promise<number> {
  const start = performance.now();
  const { status, text } = await request(url, { method, body, timeoutMs: 2500 });
  if (status !== 200) throw new Error(text);
  return performance.now() - start;
}

async function sendSnapshot(
  url: string,
  host: number,
  states: string[],
  sequence: number,
): Promise<number[]> {
  const [example] = snapshotRowsOf(demoBoard(0).sessions, 0);
  const sessions = states.map((state, index) => ({ ...example, id: `s${index}`, state }));
  return [
    await timedRequest(`${url}/v1/snapshots/a`, 'PUT', {
      version: 1,
      name: `host-${host}`,
      stream: 'a',
      sequence,
      sessions,
    }),
  ];
}

async function sendReports(url: string, host: number, states: string[], change: number): Promise<number[]> {
  const words: Record<string, string> = {
    working: 'WORKING',
    waiting: 'WAIT',
    error: 'ERROR',
    ready: 'COMPLETE',
  };
  const times: number[] = [];
  for (const [index, state] of states.entries()) {
    const body = {
      source: `job-${host}`,
      session_id: `s${index}`,
      state: words[state],
      host: `host-${host}`,
    };
    if (change === 0 || change === index) times.push(await timedRequest(`${url}/v1/report`, 'POST', body));
  }
  return times;
}

console.log('| Work | Result | Budget |\n|---|---|---|');
await withBar(recordings);
await withBar(atRestAndStuck);
await hub(`Hub of ${HOSTS} computers with ${SESSIONS_PER_HOST} sessions each, by snapshots`, sendSnapshot);
await hub('The same, by `/v1/report`', sendReports);
