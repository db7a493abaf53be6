import { expect, it } from 'vitest';
import { codexIn } from '../support/replay-agents.ts';
import { createWorld } from '../support/world.ts';

it('names the agents only when there is more than one kind', async () => {
  const world = createWorld();
  codexIn(world, world.spawn())('UserPromptSubmit');
  expect((await world.cli('status')).out).toContain('🔵 shop — working');

  world.claude().work();

  expect((await world.cli('status')).out).toMatch(/shop \[codex\] —[^]*project \[claude\] —/);
});
