import fs from 'node:fs';
import { expect, it } from 'vitest';
import { findBridge } from '../../../core/system/sandbox.ts';
import { createWorld } from '../../support/world.ts';

it.each([
  [{ SANDBOX_NAME: 'box' }, 'Users/me/.claude-signals'],
  [{ CLAUDEBAR_SANDBOX: '1' }, 'Users/me/.claude-signals'],
  [{}, undefined],
  [{ IS_SANDBOX: '1' }, undefined],
  [{ SANDBOX_NAME: 'box', CLAUDE_SIGNALS_DIR: '' }, undefined],
  [{ CLAUDE_SIGNALS_DIR: 'elsewhere' }, 'elsewhere'],
  [{ CLAUDE_SIGNALS_DIR: 'missing' }, undefined],
  [{ CLAUDE_SIGNALS_DIR: '.claude-signals' }, undefined],
])('with %o the bridge is %s', (env, expected) => {
  const world = createWorld();
  const inHome = (dir) => dir && `${world.home}/${dir}`;
  for (const dir of ['Users/me/.claude-signals', 'elsewhere', '.claude-signals'])
    fs.mkdirSync(inHome(dir), { recursive: true });

  const found = findBridge(world.system({ ...env, CLAUDE_SIGNALS_DIR: inHome(env.CLAUDE_SIGNALS_DIR) }), [
    inHome('Users'),
    inHome('home'),
  ]);

  expect(found).toBe(inHome(expected));
});
