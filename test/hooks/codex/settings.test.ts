// The model, its effort and fast mode, as Codex writes them to the rollout.
import { expect, it } from 'vitest';
import { appendLine } from '../../support/replay.ts';
import { codexIn } from '../../support/replay-agents.ts';
import { createWorld } from '../../support/world.ts';

function codex() {
  const world = createWorld();
  const path = `${world.home}/rollout.jsonl`;
  const log = (type, payload) =>
    appendLine({ path, line: { timestamp: new Date(world.now), type, payload } });
  const apply = (thread_settings) => log('event_msg', { type: 'thread_settings_applied', thread_settings });
  codexIn(world, world.spawn())('UserPromptSubmit', { prompt: 'go', model: 'sol', transcript_path: path });
  return { world, log, apply };
}

it('follows /model and /fast, which fire no hook', async () => {
  const { world, log, apply } = codex();
  expect(await world.only()).toMatchObject({ model: 'sol', effort: null, fast: false });

  apply({ model: 'astra', reasoning_effort: 'medium', service_tier: 'priority' });
  expect(await world.only()).toMatchObject({ model: 'astra', effort: 'medium', fast: true });
  log('turn_context', { model: 'astra', effort: 'high' });
  expect(await world.only()).toMatchObject({ effort: 'high', fast: true });
  apply({ model: 'sol', service_tier: 'default' });
  expect(await world.only()).toMatchObject({ model: 'sol', effort: null, fast: false });
});

it('does not show the first settings of a rollout whose later ones were skipped', async () => {
  const { world, log, apply } = codex();
  apply({ model: 'astra', reasoning_effort: 'high', service_tier: 'priority' });

  for (let line = 0; line < 10; line++) log('response_item', { text: 'x'.repeat(100_000) });

  expect(await world.only()).toMatchObject({ model: 'sol', effort: null, fast: false });
});
