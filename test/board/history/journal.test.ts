import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { performUpkeep } from '../../../board/upkeep.ts';
import { appendToJournal } from '../../../core/store/journal.ts';
import { awayWorld } from '../../support/away.ts';
import { filesIn, read } from '../../support/files.ts';
import { relayOf } from '../../support/sandbox.ts';
import { configure, startServe } from '../../support/serving.ts';
import { called, createWorld, HOUR, MINUTE, returned, said, SECOND } from '../../support/world.ts';

const DAY = 24 * HOUR;

const minutesOf = ({ workedSeconds, waitedSeconds }) =>
  [workedSeconds, waitedSeconds].map((seconds) => Math.round(seconds / 60));
const journalBytes = ({ paths }) =>
  filesIn(paths.journal).reduce((sum, file) => sum + fs.statSync(file).size, 0);

/** `shop` works for 5 minutes, waits for 12, works for 3 and finishes; `api` fails after 5. */
async function afternoon() {
  const world = awayWorld();
  const [shop, api] = [world.named('shop').append(said('fix the tests')), world.named('api')];
  await world.watchFor(5 * MINUTE);
  shop.ask('deploy --token hunter2');
  api.fail('API Error: 529');
  await world.watchFor(12 * MINUTE);
  shop.register('busy').append(called('t1', 'Bash', { command: 'npm test' }), returned('t1'));
  await world.watchFor(3 * MINUTE);
  shop.hook('Stop', { last_assistant_message: 'All green.' }).register('idle');
  await world.watchFor(MINUTE);
  return { world, shop, api };
}

it('tells what finished, failed and ended, and how long each session waited', async () => {
  const { world, shop } = await afternoon();
  shop.hook('SessionEnd').kill();

  const { out } = await world.cli('history', '--since', '22m');

  expect(
    out
      .replace(/(\d\d-\d\d )?\d\d:\d\d/g, 'T')
      .replace(/^ +(?=[»!])/gm, '')
      .split('\n\n')
      .slice(1)
      .sort(),
  ).toEqual([
    expect.stringMatching(
      /^api — worked 5m, waited 16m for you\n {3}↳ Title of api\n {3}T {2}failed: server error\n! API Error: 529\n?$/,
    ),
    expect.stringMatching(
      /^shop — worked 8m, waited 12m for you\n.*\n.*needs approval · waited 12m\n.*done: tests pass\n» All green.\n {3}T {2}ended\n?$/,
    ),
  ]);
  expect(out).toMatch(/^Since .*: worked 13m, waited 28m for you/);
});

it('counts only what lies within --since, also of a state that began days before', async () => {
  const world = awayWorld();
  world.named('shop').ask();
  await world.board();
  world.pass(3 * DAY);
  await world.watchFor(30 * MINUTE);

  expect(minutesOf(await world.history('--since', '10m'))).toEqual([0, 10]);
});

it('keeps no request', async () => {
  const { world } = await afternoon();

  for (const file of [...filesIn(world.paths.journal), world.paths.knownSessions])
    expect(read(file)).not.toContain('hunter2');
});

it('shows a stretch that nothing observed as a gap, which counts towards no total', async () => {
  const world = awayWorld();
  const session = world.named('shop');
  await world.watchFor(2 * MINUTE);
  const from = world.now;

  world.pass(HOUR);
  const finishedAt = world.now;
  session.finish();
  world.pass(HOUR);
  const history = await world.history('--since', '122m');

  expect(history.gaps.at(-1)).toEqual({
    from: new Date(from).toISOString(),
    to: new Date(world.now).toISOString(),
  });
  expect(minutesOf(history)).toEqual([2, 0]);
  expect(Date.parse(history.sessions[0].events[0].at) - finishedAt).toBeLessThan(SECOND);
  expect((await world.cli('history', '--since', '122m')).out).toContain('not observed (2h)');
});

it('ends a wait when it is answered, though the turn that goes on keeps its earlier start', async () => {
  const world = awayWorld();
  const session = world.other('codex', 'shop');
  const call = { tool_name: 'Bash', tool_input: { command: 'make' } };
  await world.watchFor(2 * MINUTE);
  session.fire('PermissionRequest', call);
  await world.watchFor(3 * MINUTE);

  session.fire('PostToolUse', call);
  await world.watchFor(4 * MINUTE);

  expect(minutesOf(await world.history())).toEqual([6, 3]);
});

it('tells each change once, however many refreshes saw it at the same time', async () => {
  const world = awayWorld();
  const session = world.named('shop');
  async function overlap() {
    const reads = [await readBoard(world.system()), await readBoard(world.system())];
    for (const loaded of reads) performUpkeep(loaded, world.system());
    world.pass(5 * SECOND);
  }

  for (const step of [
    () => session.finish(),
    () => session.work(),
    () => session.finish(),
    () => session.kill(),
  ]) {
    step();
    await overlap();
  }

  expect((await world.history()).sessions[0].events.map(({ type }) => type)).toEqual([
    'finished',
    'finished',
    'ended',
  ]);
});

it('loses only the line that a killed writer left unfinished', async () => {
  const world = awayWorld();
  const session = world.named('shop');
  await world.board();
  fs.appendFileSync(
    filesIn(world.paths.journal)[0],
    '\n{"version":2,"type":"gap","at":1,"from":0}\n{"version":1,"type":"sta',
  );

  session.finish();

  expect((await world.history()).sessions).toMatchObject([{ events: [{ type: 'finished' }] }]);
});

it("tells of a sandbox's sessions too", async () => {
  const [world, sandbox] = [awayWorld(), createWorld()];
  const relay = relayOf(sandbox, world);
  const session = sandbox.claude().work();
  for (const step of [() => session, () => session.finish(), () => session.kill()]) {
    sandbox.pass(10 * SECOND);
    step();
    await relay();
    await world.watchFor(10 * SECOND, 10 * SECOND);
  }

  expect((await world.history()).sessions).toMatchObject([
    { origin: 'sbx:box', events: [{ type: 'finished' }, { type: 'ended' }] },
  ]);
});

it('tells neither an end nor a second result for a guest that was only out of reach', async () => {
  const [world, sandbox] = [awayWorld(), createWorld()];
  const relay = relayOf(sandbox, world);
  sandbox.claude().work().finish();
  await relay();
  await world.watchFor(5 * MINUTE);

  sandbox.pass(5 * MINUTE - 7);
  await relay();

  expect((await world.history()).sessions[0].events).toMatchObject([{ type: 'finished' }]);
});

describe('BOARD_HISTORY_DAYS', () => {
  it("at 0 in one caller's environment leaves each change for the others to record", async () => {
    const world = awayWorld();
    const session = world.named('shop');
    await world.board();

    session.ask();
    world.env.BOARD_HISTORY_DAYS = '0';
    await world.board();
    delete world.env.BOARD_HISTORY_DAYS;
    await world.watchFor(10 * MINUTE);

    expect(minutesOf(await world.history())).toEqual([0, 10]);
  });

  it('at 0 deletes the journal, and keeps none', async () => {
    const { world, shop } = await afternoon();

    configure(world, { BOARD_HISTORY_DAYS: 0 });
    shop.work();

    expect((await world.cli('history')).out).toMatch(/^No history is kept/);
    expect(filesIn(world.paths.journal)).toEqual([]);
  });

  it.each([
    ["in one caller's environment", (world) => (world.env.BOARD_HISTORY_DAYS = '0')],
    ["shorter in one caller's environment", (world) => (world.env.BOARD_HISTORY_DAYS = '1')],
    ['with a typing error', (world) => configure(world, { BOARD_HISTORY_DAYS: '9O' }), 20],
  ])('%s deletes nothing', async (_, change, days = 3) => {
    const { world } = await afternoon();
    const [file] = filesIn(world.paths.journal);

    change(world);
    world.pass(days * DAY);
    await world.board();

    expect(fs.existsSync(file)).toBe(true);
  });
});

it('stays bounded over a month, and keeps its last two weeks whole', async () => {
  const world = awayWorld();
  const sizes = [];

  for (let day = 0; day < 30; day++) {
    const sessions = ['shop', 'blog', 'api'].map((name) => world.named(name));
    for (const step of ['ask', 'finish', 'work', 'finish', 'kill']) {
      await world.board();
      world.pass(30 * SECOND);
      sessions.forEach((session) => session[step]());
    }
    await world.board();
    sizes.push(journalBytes(world) + fs.statSync(world.paths.knownSessions).size);
    world.pass(DAY);
  }

  expect(Math.max(...sizes)).toBeLessThan(sizes[14] * 1.1);
  expect(filesIn(world.paths.journal).length).toBeLessThanOrEqual(15);
  expect((await world.history('--since', '13d')).sessions).toHaveLength(12 * 3);
});

it("keeps each part under 8 MB, and a guest's flood away from this machine's history", async () => {
  const { world } = await afternoon();
  const changes = Array.from({ length: 100 }, () => ({
    type: 'ended',
    at: world.now,
    key: 'x'.repeat(1000),
    wasOpen: false,
  }));

  for (let round = 0; round < 200; round++)
    appendToJournal(world.paths, 'guests', { changes, unchanged: [] }, world.now);

  expect(journalBytes(world)).toBeLessThan(8.2 * 2 ** 20);
  expect((await world.history()).sessions).toHaveLength(2);
});

it('goes on in one file after the clock is set back', async () => {
  const { world } = await afternoon();

  world.pass(-3 * DAY);
  await world.watchFor(5 * MINUTE);

  expect(filesIn(world.paths.journal)).toHaveLength(2);
});

it('gives the page a lane for each session, with the totals of its day', async () => {
  const world = awayWorld();
  world.now = new Date(world.now + DAY).setHours(12, 0, 0, 0);
  const session = world.named('shop');
  await world.watchFor(10 * MINUTE);
  session.ask();
  await world.watchFor(10 * MINUTE);
  const server = await startServe(world);

  const { json } = await server.get('/history');

  expect(json).toMatchObject({
    day: 'Today',
    totals: 'worked 10m, waited 10m for you',
    earlier: null,
    later: null,
  });
  expect(json.ticks.map(({ label }) => label).slice(0, 2)).toEqual(['12:00', '12:05']);
  expect(
    json.lanes[0].bars.map(({ state, left, width }) => [state, Math.round(left), Math.round(width)]),
  ).toEqual([
    ['working', 0, 50],
    ['permission', 50, 50],
  ]);
  expect((await server.get('/history?daysAgo=1')).json).toMatchObject({ lanes: [], later: 'The day after' });
  expect((await server.get('/history?daysAgo=-1')).status).toBe(400);
});
