import { expect, it } from 'vitest';
import { fire } from '../../support/replay-agents.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

it('keeps Antigravity to one row while a subagent runs, and shows its error', async () => {
  const world = createWorld();
  const pid = world.spawn();
  const hook = (argument, conversationId, fields = {}) => {
    world.pass(10);
    fire(world, 'antigravity', { conversationId, workspacePaths: ['/code/shop'], ...fields }, pid, {
      argument,
    });
  };
  hook('PreInvocation', 'main');
  hook('PreInvocation', 'child');
  hook('Stop', 'child', { terminationReason: 'NO_TOOL_CALL' });
  expect(await world.only()).toMatchObject({ id: 'main', state: 'working', project: 'shop' });

  hook('Stop', 'main', { terminationReason: 'ERROR', error: 'quota exceeded' });

  expect(await world.only()).toMatchObject({ id: 'main', state: 'error', reason: 'limit' });
});

it("gives Antigravity's row to a later conversation after an Esc that fired nothing", async () => {
  const world = createWorld();
  const pid = world.spawn();
  fire(world, 'antigravity', { conversationId: 'old' }, pid, { argument: 'PreInvocation' });
  world.pass(5 * MINUTE);

  fire(world, 'antigravity', { conversationId: 'new' }, pid, { argument: 'Stop' });

  expect(await world.only()).toMatchObject({ id: 'new', state: 'ready' });
});
