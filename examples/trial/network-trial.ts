// Puts a hub, a standby and a client, as real processes, through network failures and clock jumps. After
// each, the hub must list every session and the BUSY Bar must show the right computer's picture.
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { PNG } from 'pngjs';
import { fakeBar } from '../support/fake-bar.ts';
import { addFakeSession } from '../support/installed-home.ts';
import { addComputer, type Computer, openSwitch, SWITCH_ADDRESS } from './lan.ts';

const KEY = '1234567890';
const TIMEOUT_MS = 60_000;
const PAST_THE_LEASE_MS = 45_000;
const HOURS = 3600;

openSwitch();
const busyBar = await fakeBar({ key: KEY, host: SWITCH_ADDRESS });
const hub = addComputer('desk', 2);
const standby = addComputer('spare', 3);
const client = addComputer('laptop', 4);
const states = new Map<string, string>();

/** Returns a function that sets the session's state through the installed hook, which starts the relay. */
function addSessionOn(
  computer: Computer,
  project: string,
): (state: 'working' | 'permission') => Promise<void> {
  const session = addFakeSession(computer.installed, project, 'main');
  return async (state) => {
    const payload =
      state === 'working'
        ? session.payload('UserPromptSubmit', { prompt: 'run the tests' })
        : session.payload('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'npm test' } });
    await computer.run(['hook', 'claude'], JSON.stringify(payload), session.env);
    if (state === 'working') session.register('busy', computer.now());
    else session.register('waiting', computer.now(), 'permission prompt');
    states.set(project, state);
  };
}

async function readStatesOn(computer: Computer): Promise<Map<string, string>> {
  const { sessions } = JSON.parse(await computer.run(['status', '--json'])) as {
    sessions: { project: string; state: string }[];
  };
  return new Map(sessions.map(({ project, state }) => [project, state]));
}

async function isPaintedBy(computer: Computer): Promise<boolean> {
  const file = `${computer.installed.home}/preview.png`;
  await computer.run(['busybar', 'preview', file, '--scale', '1']);
  const { data, width, height } = PNG.sync.read(fs.readFileSync(file));
  const pixels = Array.from({ length: width * height }, (_, index) => data.readUIntBE(index * 4, 3));
  const owner = computer === hub ? 'claudebar' : 'claudebar-standby';
  return busyBar.canvas.owner() === owner && isDeepStrictEqual(busyBar.canvas.picture('front'), pixels);
}

const hubLists = async (without?: string): Promise<boolean> =>
  isDeepStrictEqual(await readStatesOn(hub), new Map([...states].filter(([project]) => project !== without)));
const allIsWell = async (): Promise<boolean> => (await hubLists()) && isPaintedBy(hub);

async function expectAfter(event: string, outcome: string, holds: () => Promise<boolean>): Promise<void> {
  const start = performance.now();
  while (!(await holds())) {
    if (performance.now() - start > TIMEOUT_MS) {
      const listed = JSON.stringify([...(await readStatesOn(hub))]);
      throw new Error(`${event}: ${busyBar.canvas.owner()} has the device, and the hub lists ${listed}.`);
    }
    await delay(100);
  }
  console.log(`| ${event} | ${outcome} | ${Math.ceil((performance.now() - start) / 1000)} s |`);
}

const expectAllWell = (event: string): Promise<void> =>
  expectAfter(event, 'The hub draws every session', allIsWell);
const expectTakeover = (event: string): Promise<void> =>
  expectAfter(event, 'The standby draws its own sessions', () => isPaintedBy(standby));

async function expectNoGap(event: string): Promise<void> {
  const start = performance.now();
  while (performance.now() - start < PAST_THE_LEASE_MS) {
    if (!(await hubLists()) || busyBar.canvas.owner() !== 'claudebar') throw new Error(`${event}: a gap.`);
    await delay(200);
  }
}

const deviceFlags = ['--device', busyBar.address, '--device-token', KEY, '--style', 'board'];
for (const [key, value] of Object.entries({
  DEVICE: busyBar.address,
  TOKEN: KEY,
  TRANSPORT: 'wifi',
  STYLE: 'board',
}))
  await hub.run(['config', 'set', `BUSYBAR_${key}`, value]);
const token = /--token (\S+)/.exec(await hub.run(['install', '--no-deps', '--lan']))?.[1] ?? '';
let serve = hub.startServe();
await delay(3000);
const joinArgs = ['install', '--no-deps', '--hub', `http://${hub.address}:8765`, '--token', token];
await client.run([...joinArgs, '--name', 'laptop', '--tag', 'L']);
await standby.run([...joinArgs, '--name', 'spare', '--standby', ...deviceFlags]);
standby.startServe();

console.log('| Event | Outcome | Within |\n|---|---|---|');
const shop = addSessionOn(hub, 'shop');
const blog = addSessionOn(standby, 'blog');
const api = addSessionOn(client, 'api');
await Promise.all([shop('working'), blog('working'), api('permission')]);
await expectAllWell('A session starts on each computer');

serve.kill('SIGSTOP');
await expectTakeover('The hub freezes');
await Promise.all([api('working'), blog('permission'), delay(PAST_THE_LEASE_MS)]);
serve.kill('SIGCONT');
await expectAllWell("The hub wakes after its clients' rows have expired");

hub.setLink('down');
await expectTakeover("The hub's link is cut");
await Promise.all([api('permission'), blog('working'), delay(PAST_THE_LEASE_MS)]);
hub.setLink('up');
await expectAllWell('The link is restored');

client.setLink('down');
await expectAfter(
  "The client's link is cut",
  'Its row leaves',
  async () => (await hubLists('api')) && isPaintedBy(hub),
);
await api('working');
client.setLink('up');
await expectAllWell('The link is restored');

serve.kill('SIGKILL');
await once(serve, 'exit');
await api('permission');
serve = hub.startServe();
await expectAllWell('The hub is killed and restarted');

for (const [computer, name, offset] of [
  [client, "The client's clock jumps 3 hours ahead", 3 * HOURS],
  [client, 'It jumps 6 hours back', -3 * HOURS],
  [hub, "The hub's clock jumps 2 hours back", -2 * HOURS],
  [hub, 'It jumps 4 hours ahead', 2 * HOURS],
] as const) {
  computer.setClock(offset);
  await expectNoGap(name);
  await api(states.get('api') === 'working' ? 'permission' : 'working');
  await expectAfter(name, 'No row leaves, and the next change shows', allIsWell);
}

const painters = busyBar
  .draws()
  .flatMap(({ status, json }) => (status === 200 ? [json().application_name] : []));
const handovers = painters.filter((name, index) => index > 0 && name !== painters[index - 1]).length;
console.log(`\nThe Bar changed hands ${handovers} times.`);
// Two handovers each, to the standby and back, for the frozen hub and for its cut link.
if (handovers !== 4) throw new Error('The hub and the standby fought over the screen.');
if (busyBar.faults.length > 0) throw new Error(busyBar.faults.join('\n'));
process.exit(0);
