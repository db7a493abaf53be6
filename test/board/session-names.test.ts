import { expect, it } from 'vitest';
import { filesIn } from '../support/files.ts';
import { hostWorld, menuOf, relayOf } from '../support/sandbox.ts';
import { createWorld, HOUR, SECOND } from '../support/world.ts';

const namesOn = async (world) => (await world.sessions()).map(({ name }) => name);
const rename = (world, { id }, name) => world.cli('rename', '--session', id, name);

/** /clear ends the conversation, and begins another in the same process. */
function clear(world, session) {
  session.hook('SessionEnd', { reason: 'clear' });
  return world.claude({ pid: session.pid }).hook('SessionStart', { source: 'clear' }).register('idle');
}

it('names one session of a project, and keeps the name through each /clear', async () => {
  const world = hostWorld();
  const session = world.claude().work();
  world.claude().work();
  await rename(world, session, 'refunds');

  const second = clear(world, session);
  await menuOf(world);
  const third = clear(world, second);

  expect(await world.sessions()).toMatchObject([{ id: third.id, name: 'refunds' }, { name: null }]);
});

it('leaves the name with its conversation when /resume opens another', async () => {
  const world = hostWorld();
  const session = world.claude().work();
  await rename(world, session, 'refunds');

  session.hook('SessionEnd', { reason: 'resume' });
  world.claude({ pid: session.pid }).hook('SessionStart', { source: 'resume' }).register('idle');
  expect(await namesOn(world)).toEqual([null]);

  world.claude({ id: session.id }).work();
  expect(await namesOn(world)).toEqual([null, 'refunds']);
});

it('resets a name that has passed through /clear', async () => {
  const world = hostWorld();
  const session = world.claude().work();
  await rename(world, session, 'refunds');

  await rename(world, clear(world, session), '');

  expect(await namesOn(world)).toEqual([null]);
});

it("keeps the name of a sandbox's session through /clear", async () => {
  const host = hostWorld();
  const sandbox = createWorld();
  const relay = relayOf(sandbox, host);
  const session = sandbox.claude().work();
  await relay();
  await rename(host, session, 'refunds');

  const { id } = clear(sandbox, session);
  host.pass(SECOND);
  await relay();

  expect(await host.only()).toMatchObject({ id, name: 'refunds' });
});

it('gives the name to the resumed conversation, and not to a new process with the same pid', async () => {
  const world = hostWorld();
  const session = world.claude().work();
  await rename(world, session, 'refunds');
  session.kill();
  world.pass(HOUR);

  world.claude({ pid: world.spawn({ pid: session.pid }) }).work();
  expect(await namesOn(world)).toEqual([null]);

  world.claude({ id: session.id }).work();
  expect(await namesOn(world)).toEqual([null, 'refunds']);
});

it('forgets a name a month after its session has gone', async () => {
  const world = hostWorld();
  const session = world.claude().work();
  await rename(world, session, 'refunds');
  expect(filesIn(world.paths.sessionNames)).toHaveLength(1);
  session.kill();

  world.pass(31 * 24 * HOUR);
  await menuOf(world);

  expect(filesIn(world.paths.sessionNames)).toEqual([]);
});

it('renames nothing if the words could all be the name of a session', async () => {
  const world = hostWorld();
  world.claude().work('remove the legacy column');

  expect(await world.cli('rename', 'legacy', 'column')).toMatchObject({
    code: 2,
    err: expect.stringContaining('quotes'),
  });
  expect(await world.only()).toMatchObject({ name: null, alias: null });
});
