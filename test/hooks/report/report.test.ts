import { expect, it } from 'vitest';
import { createDesktop } from '../../support/desktop.ts';
import { filesIn } from '../../support/files.ts';
import { hostOf } from '../../support/sandbox.ts';
import { createWorld, HOUR, MINUTE } from '../../support/world.ts';

it.each([
  ['permission', 'permission'],
  ['waiting', 'waiting'],
  ['ERROR', 'error'],
  ['ready', 'ready'],
  ['idle', 'ready'],
  ['working', 'working'],
])('report %s makes a row that is %s', async (word, state) => {
  const world = createWorld();

  const result = await world.cli(
    'report',
    word,
    '-s',
    'ci',
    '--agent',
    'My CI',
    '--title',
    'Nightly',
    '-m',
    'step 3',
    '-t',
    'deploy',
    '--cwd',
    '/code/shop',
  );

  expect(result).toEqual({ code: 0, out: '', err: '' });
  expect(await world.only()).toMatchObject({
    id: 'ci',
    state,
    agent: 'my-ci',
    title: 'Nightly',
    detail: 'step 3',
    prompt: 'deploy',
    project: 'shop',
  });
});

it.each(['ended', 'offline'])('report %s removes it', async (word) => {
  const world = createWorld();
  await world.cli('report', 'working', '-s', 'ci');

  await world.cli('report', word, '-s', 'ci');

  expect(await world.sessions()).toEqual([]);
});

it.each([
  [['busy'], 'permission, waiting, error, ready, working, ended'],
  [['working', '--ttl', 'soon'], 'not a time'],
  [['working', '--agent', '../x'], 'An agent name'],
  [['working', '-s', 'x'.repeat(501)], 'too long'],
])('refuses %j with the reason', async (args, reason) => {
  const world = createWorld();

  expect(await world.cli('report', ...args)).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
  expect(await world.sessions()).toEqual([]);
});

it('keeps the title, the name and the age through any number of reports, in one file', async () => {
  const world = createWorld();
  await world.cli(
    'report',
    'working',
    '-s',
    'ci',
    '--title',
    'Nightly',
    '--agent',
    'ci',
    '-m',
    'first',
    '--cwd',
    '/code/shop',
  );
  const before = await world.only();

  for (let step = 0; step < 20; step++) {
    world.pass(MINUTE);
    await world.cli('report', 'working', '-s', 'ci');
  }

  expect(await world.only()).toEqual({ ...before, detail: null });
  expect(filesIn(world.paths.sessions)).toHaveLength(1);
});

it('drops the row when its time is up, counted from the last report', async () => {
  const world = createWorld();
  for (const wait of [50 * MINUTE, 50 * MINUTE]) {
    await world.cli('report', 'waiting', '-s', 'ci', '--ttl', '1h');
    world.pass(wait);
    expect(await world.states()).toEqual(['waiting']);
  }

  world.pass(HOUR);

  expect([await world.states(), filesIn(world.paths.sessions)]).toEqual([[], []]);
});

it.each([
  [{ CODEX_THREAD_ID: 'thread' }, 'pts/3', 'thread'],
  [{}, 'pts/3', '/dev/pts/3'],
  [{}, '?', '/code/shop'],
])('without --session, with %o and the tty %s, is called %s', async (env, tty, id) => {
  const world = createWorld({ env });
  world.programs.ps = () => tty;

  await world.cli('report', 'working', '--cwd', '/code/shop');

  expect((await world.only()).id).toBe(id);
});

it('cannot change the row of an agent whose name and id it takes', async () => {
  const world = createWorld();
  const { id } = world.claude().work().ask();

  await world.cli('report', 'working', '-s', id, '--agent', 'claude');
  expect(await world.states()).toEqual(['permission', 'working']);
  await world.cli('report', 'ended', '-s', id, '--agent', 'claude');

  expect(await world.states()).toEqual(['permission']);
});

it('is focused by its tty, and explained', async () => {
  const desktop = createDesktop();
  desktop.start(['/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal', 'zsh'], {
    tty: 'ttys007',
  });
  await desktop.world.cli('report', 'waiting', '-s', 'ci', '--tty', 'ttys007');

  await desktop.world.cli('focus', 'ci');

  expect(desktop.actions()).toEqual(['osascript -e <com.apple.Terminal> -- /dev/ttys007']);
  expect((await desktop.world.cli('explain', 'ci')).out).toContain('in 24h, unless it reports again');
});

it('reaches the host from a sandbox, whatever its id', async () => {
  const sandbox = createWorld();

  await sandbox.cli('report', 'error', '-s', 'a/b c', '-m', 'out of disk');

  expect(await hostOf(sandbox).sessions()).toMatchObject([
    { agent: 'script', state: 'error', detail: 'out of disk' },
  ]);
});

it("takes a finished script's message for its last words", async () => {
  const world = createWorld();

  await world.cli('report', 'done', '--session', 'job', '-m', 'Built. Ship it?');

  expect(await world.only()).toMatchObject({ detail: 'Built. Ship it?', message: 'Ship it?', asksYou: true });
  expect((await world.cli('status')).out).toMatch(/asks you.*\n {3}\? Ship it\?\n\n/);
});
