import fs from 'node:fs';
import { expect, it } from 'vitest';
import { read } from '../../support/files.ts';
import { machineWithAllAgents } from '../../support/installed.ts';

it("Antigravity's hooks print {} whatever happens, and PreToolUse is not among them", async () => {
  const machine = await machineWithAllAgents();
  const { claudebar: hooks } = JSON.parse(read(`${machine.home}/.gemini/config/hooks.json`));
  const run = async (input) => machine.run('/bin/sh', ['-c', hooks.PreInvocation[0].command], { input });
  const answer = { exitCode: 0, stdout: '{}' };

  expect(Object.keys(hooks)).toEqual(['SessionStart', 'PreInvocation', 'Stop']);
  expect(await run('{"conversationId":"c"}')).toMatchObject(answer);
  expect(await machine.sessions()).toMatchObject([{ agent: 'antigravity', state: 'working' }]);
  expect(await run('junk')).toMatchObject(answer);
  fs.rmSync(machine.paths.launcher);
  expect(await run('')).toMatchObject(answer);
});
