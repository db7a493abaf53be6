import { expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { filesIn, read } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

it('ships both formats with only the fields that each allows, and says how to use them', async () => {
  const world = createWorld();
  const { out } = await world.cli('install', '--bridge');
  const { kit } = world.paths;
  const about = { displayName: 'claudebar', description: expect.any(String), kind: 'mixin' };
  const steps = (more) => ({
    install: [{ command: expect.any(String), user: '0', description: expect.any(String), ...more }],
    startup: [{ command: ['sh', '-c', expect.any(String)], description: expect.any(String), ...more }],
  });

  expect(out).toContain('sbx create claude . ~/.claude-signals --kit ~/.claudebar/sbx-kit/v3');
  expect(parseYaml(read(`${kit}/v2/spec.yaml`))).toEqual({
    schemaVersion: '2',
    name: 'claudebar',
    ...about,
    setup: steps({}),
  });
  expect(read(`${kit}/v3/claudebar.yaml`)).toMatch(/^# syntax=docker\/sandbox-kit:3\n/);
  expect(parseYaml(read(`${kit}/v3/claudebar.yaml`))).toEqual({
    schemaVersion: '3',
    ...about,
    integrates: ['claude', 'codex', 'copilot', 'cursor', 'gemini', 'opencode'],
    capabilities: [
      {
        type: 'com.docker.sandbox/lifecycle@1',
        config: steps({
          env: expect.arrayContaining(['CLAUDE_SIGNALS_DIR', 'CLAUDE_CONFIG_DIR', 'COPILOT_HOME']),
        }),
      },
    ],
  });
  // sbx would take text of this form for one of the kit's arguments.
  expect(filesIn(kit).filter((file) => /\$\{\{\s*kit\./.test(read(file)))).toEqual([]);
});
