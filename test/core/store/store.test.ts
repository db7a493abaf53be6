import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { logFailure, readFailures } from '../../../core/store/failure-log.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { createWorld, HOUR } from '../../support/world.ts';

it('ignores what a killed writer left half written, and later removes it', async () => {
  const world = createWorld();
  world.claude().work();
  const [event] = filesIn(world.paths.sessions);
  const leftover = write(`${path.dirname(event)}/9-x.json.77.tmp`, read(event).slice(0, 50));
  expect(await world.board()).toMatchObject({ sessions: [{ state: 'working' }], problems: [] });

  world.pass(HOUR);

  expect(await world.states()).toEqual(['working']);
  expect(fs.existsSync(leftover)).toBe(false);
});

it('keeps a handful of files for a session of any length', () => {
  const world = createWorld();
  const session = world.claude().hook('SessionStart');

  for (let turn = 0; turn < 100; turn++) session.work().ask().ask().finish();

  expect(filesIn(world.paths.sessions).length).toBeLessThanOrEqual(16);
});

it('stays bounded over months of killed sessions, though nobody draws the board', () => {
  const world = createWorld();
  const survivor = world.claude().work();

  for (let day = 0; day < 90; day++) {
    world.claude().hook('SessionStart').work().kill();
    world.claude().hook('SessionStart').hook('SessionEnd');
    world.pass(24 * HOUR);
  }

  // The last week's killed sessions are kept, so that they can be resumed.
  expect(fs.readdirSync(world.paths.sessions)).toHaveLength(9);
  expect(filesIn(world.paths.sessions).some((file) => read(file).includes(survivor.id))).toBe(true);
});

it("removes a dead session's events, marks and cache entries when the board is drawn", async () => {
  const world = createWorld();
  const session = world.claude().work().append({ type: 'ai-title', aiTitle: 'Gone soon' });
  await world.cli('dismiss', '--all');
  session.kill();
  fs.rmSync(session.registryFile);
  world.pass(25 * HOUR);

  await world.board();
  await world.board();

  expect(
    filesIn(world.paths.home).filter((file) => read(file).includes(session.id) || file.includes('dismissed')),
  ).toEqual([]);
});

it('stores no secret, no tool output and only the start of a long text', () => {
  const world = createWorld();
  const session = world.claude({
    env: { ANTHROPIC_API_KEY: 'SECRET', CLAUDE_CODE_MESSAGING_TOKEN: 'SECRET' },
  });

  session.work('long '.repeat(100_000));
  session.hook('PermissionRequest', {
    tool_name: 'Write',
    tool_input: { file_path: 'a.txt', content: 'SECRET' },
  });
  session.hook('PostToolUse', { tool_name: 'Write', tool_input: { file_path: 'a.txt', content: 'SECRET' } });
  session.hook('PostToolUse', { tool_name: 'Read', tool_response: 'SECRET' });

  const stored = filesIn(world.paths.home).map(read).join('');
  expect(stored).not.toContain('SECRET');
  expect(stored.length).toBeLessThan(3500);
});

it('keeps a hostile session id inside the store and out of the key', async () => {
  const world = createWorld();

  world.claude({ id: '../../x y|z' }).hook('SessionStart', { transcript_path: undefined });

  const { key } = await world.only();
  expect(key).toMatch(/^[a-z0-9-]+$/);
  expect(fs.readdirSync(world.paths.sessions)).toEqual([key]);
});

it('bounds the failure log and keeps its newest lines', () => {
  const { paths } = createWorld();

  for (let n = 0; n < 1000; n++) logFailure(paths, 'hook claude', new Error(`${n} ${'x'.repeat(5000)}`), n);

  expect(filesIn(paths.home).map(read).join('').length).toBeLessThan(40_000);
  expect(readFailures(paths).at(-1).at).toBe(999);
});

it('opens format 1 of every stored file', async () => {
  const world = createWorld();
  const at = world.now;
  const facts = {
    cwd: '/code/shop',
    pid: world.spawn(),
    launch: 'attended',
    configDir: null,
    transcript: null,
    title: 'Named',
    terminal: {},
  };
  const event = {
    type: 'asked',
    at,
    actor: null,
    reminder: false,
    ask: { reason: 'approval', detail: 'make', call: 'Bash make' },
  };
  write(`${world.paths.sessions}/claude-vf6mgvu5rod9/${at}-a.json`, {
    version: 1,
    agent: 'claude',
    id: 'stored',
    event,
    facts,
  });
  write(`${world.paths.marks}/claude-vf6mgvu5rod9.dismissed.json`, { version: 1, at, state: 'permission' });
  write(world.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [] });

  expect(await world.board('--all')).toMatchObject({
    sessions: [
      {
        key: 'claude-vf6mgvu5rod9',
        state: 'permission',
        detail: 'make',
        title: 'Named',
        hidden: 'dismissed',
      },
    ],
    problems: [],
  });
});
