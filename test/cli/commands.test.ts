import { describe, expect, it } from 'vitest';
import { STATES } from '../../core/model/states.ts';
import { filesIn, repository } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

it('keeps the public fields of status --json', async () => {
  const world = createWorld();
  const cwd = repository(`${world.home}/shop`);
  const { id } = world.claude({ cwd }).work('ship it').ask('npm publish');

  expect(await world.board()).toMatchObject({
    version: 1,
    sessions: [
      {
        key: expect.stringMatching(/^[A-Za-z0-9_-]+$/),
        agent: 'claude',
        id,
        state: 'permission',
        since: new Date(world.now).toISOString(),
        cwd,
        project: 'shop',
        branch: 'main',
        title: null,
        prompt: 'ship it',
        detail: 'npm publish',
        origin: 'host',
      },
    ],
  });
});

it('shows the board when given no command, and writes nothing before an install', async () => {
  const world = createWorld();
  world.claude().register('busy');

  expect((await world.cli()).out).toMatch(/🔵 project — working[^]*claudebar install/);
  expect(filesIn(world.paths.home)).toEqual([]);
});

it('explains a state with its rule and its evidence', async () => {
  const world = createWorld();
  const session = world.claude().work('ship it').ask('npm publish');

  const { out } = await world.cli('explain', await session.key());

  expect(out).toMatch(
    /State +permission[^]*Rule +The agent says that a dialog is open[^]*Registry +approval/,
  );
  expect(out).toMatch(/hook +prompted: ship it\n.*hook +asked for approval: npm publish/);
});

it('demonstrates every state without touching the store', async () => {
  const world = createWorld();

  const { sessions } = JSON.parse((await world.cli('demo', '--json')).out);

  expect([...new Set(sessions.map(({ state }) => state))]).toEqual(STATES);
  expect(filesIn(world.home)).toEqual([]);
});

it('takes "done" from a script as a finished turn', async () => {
  const world = createWorld();
  await world.cli('report', 'working', '--session', 'build');

  expect(await world.cli('report', 'done', '--session', 'build')).toEqual({ code: 0, out: '', err: '' });

  expect(await world.only()).toMatchObject({ state: 'ready', unseen: true });
});

describe('--help', () => {
  it('puts every command in a group, on one line of 80 columns', async () => {
    const { out } = await createWorld().cli('--help');
    const lines = out.split('\n');

    expect(lines.filter((line) => /^\S.*:$/.test(line))).toEqual([
      'Options:',
      'See the board:',
      'Work with sessions:',
      'Set up:',
      'Find a fault:',
    ]);
    expect(lines.filter((line) => line.length > 80 || line.startsWith('    '))).toEqual([]);
    expect(lines.length).toBeLessThanOrEqual(55);
    expect(out).not.toMatch(/<key>|__complete/);
  });

  it.each(['hook', 'menu', 'statusline', 'bridge', 'fetch-usage', 'send-alert'])(
    'only names %s, which has its own help',
    async (name) => {
      const world = createWorld();

      expect((await world.cli('--help')).out).not.toContain(`\n  ${name}`);
      expect((await world.cli('help', name)).out).toMatch(new RegExp(`^Usage: claudebar ${name} `));
    },
  );
});

it.each([
  [['nonsense'], 2],
  [['status', '--nonsense'], 2],
  [['menu', '--host', 'nonsense'], 2],
  [['install', '--agents', 'nonsense'], 2],
  [['dismiss'], 2],
  [['dismiss', 'shop', '--all'], 2],
  [['rename', '--session'], 2],
  [['completion', 'csh'], 2],
  [['config', 'unset'], 2],
  [['explain'], 2],
  [['resume', 'shop', '--all'], 2],
  [['resume', '--forget'], 2],
  [['history', '--since', 'lunch'], 2],
  [['wait', 'shop', '--timeout', 'soon'], 2],
  [['wait', 'shop', '--for', 'lunch'], 2],
  [['resume', 'gone'], 1],
  [['wait', 'gone', '--timeout', '0'], 1],
  [['test-alert'], 1],
  [['snooze', 'key', 'soon'], 2],
  [['snooze', 'key', '99d'], 2],
  [['new'], 1],
  [['update'], 1],
  [['explain', 'gone'], 1],
  [['focus', 'gone'], 1],
])('answers %j with one sentence and exit code %i', async (args, code) => {
  expect(await createWorld().cli(...args)).toEqual({
    code,
    out: '',
    err: expect.stringMatching(/^claudebar: .+\.\n$/),
  });
});

it('suggests the command of config that was meant', async () => {
  expect(await createWorld().cli('config', 'lsit')).toMatchObject({
    code: 2,
    err: expect.stringContaining('did you mean list?'),
  });
});
