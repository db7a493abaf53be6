import { expect, it } from 'vitest';
import { readKnownSessions } from '../../../core/store/known-sessions.ts';
import { memoryCache } from '../../../core/system/cache.ts';
import { awayWorld } from '../../support/away.ts';
import { daemonMachine } from '../../support/daemon.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { relayOf } from '../../support/sandbox.ts';
import { eventually } from '../../support/serving.ts';
import { createWorld, MINUTE, SECOND } from '../../support/world.ts';

/** Starts `wait`, and returns a function that waits until it has read a board with these states. */
async function waiting(world, states, ...args) {
  const result = world.cli('wait', ...args);
  const hasSeen = (...expected) =>
    eventually(() =>
      expect(readKnownSessions(world.paths, memoryCache()).open.map(({ summary }) => summary.state)).toEqual(
        expected,
      ),
    );
  await hasSeen(states);
  return { result, hasSeen };
}

it("returns at the next turn's end, and not at the previous one's", async () => {
  const world = awayWorld();
  const session = world.named('shop').finish();
  const { result, hasSeen } = await waiting(world, 'ready', 'shop');

  session.work();
  await hasSeen('working');
  world.pass(MINUTE);
  session.ask();

  expect(await result).toEqual({ code: 0, out: 'permission\n', err: '' });
});

it('waits for a session whose first prompt has not given it a row yet', async () => {
  const world = awayWorld();
  const result = world.cli('wait', 'shop');
  await eventually(() => expect(filesIn(world.paths.journal)).toHaveLength(1));

  const session = world.other('codex', 'shop');
  await eventually(() => expect(read(world.paths.knownSessions)).toContain('working'));
  session.fire('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'make' } });

  expect((await result).out).toBe('permission\n');
});

it('goes on through a dialog with --for done, also for a sandbox', async () => {
  const [world, sandbox] = [awayWorld(), createWorld()];
  const relay = relayOf(sandbox, world);
  const session = sandbox.claude().work();
  await relay();
  const { result, hasSeen } = await waiting(world, 'working', 'box', '--for', 'done');

  session.ask();
  await relay();
  await hasSeen('permission');
  world.pass(SECOND);
  session.finish();
  await relay();

  expect((await result).out).toBe('ready\n');
});

it.each([
  [
    'no turn follows a ready',
    (session) => session.finish(),
    'ready',
    (world) => world.pass(5 * SECOND),
    0,
    /^ready/,
  ],
  [
    'the time is up',
    (session) => session,
    'working',
    (world) => world.pass(MINUTE),
    1,
    /time is up.* working/,
  ],
  ['the session is killed', (session) => session, 'working', (_, session) => session.kill(), 1, /has ended/],
  [
    'it is quit after an earlier result',
    (session) => session.finish(),
    'ready',
    (_, session) => session.hook('SessionEnd'),
    1,
    /has ended/,
  ],
  [
    'it finishes and ends at once',
    (session) => session,
    'working',
    (_, session) => session.finish().hook('SessionEnd').kill(),
    0,
    /^ready/,
  ],
])('ends when %s', async (_, prepare, state, change, code, output) => {
  const world = awayWorld();
  const session = prepare(world.named('shop'));
  const { result } = await waiting(world, state, 'shop', '--timeout', '1m');

  change(world, session);

  const { out, err, ...rest } = await result;
  expect([rest.code, out + err]).toEqual([code, expect.stringMatching(output)]);
});

it('status --json --follow prints a line for each change, and leaves when its reader has', async () => {
  const machine = await daemonMachine();
  const session = await machine.session('shop');
  const file = write(`${machine.stubs}/lines`, '');
  const script = `"$1" status --json --follow | while read -r line; do printf '%s\\n' "$line" >>${file}; case $line in *permission*) exit ;; esac; done`;
  const following = machine.run('/bin/sh', ['-c', script, 'sh', machine.paths.launcher]);
  const states = () =>
    read(file)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).sessions[0].state);

  await eventually(() => expect(states()).toEqual(['ready']));
  await session.hook('UserPromptSubmit', { prompt: 'go' });
  await eventually(() => expect(states()).toEqual(['ready', 'working']));
  await session.ask();
  await eventually(() => expect(states()).toEqual(['ready', 'working', 'permission']));
  await session.kill();

  expect((await following).stderr).toBe('');
});
