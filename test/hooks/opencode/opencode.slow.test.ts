import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { read, write } from '../../support/files.ts';
import { machineWithAllAgents } from '../../support/installed.ts';
import { eventually } from '../../support/tmux.ts';

describe('as installed', () => {
  const OPENCODE = (machine, steps) => `
    const { default: plugin } = await import(${JSON.stringify(pathToFileURL(write(`${machine.home}/p.mjs`, read(`${machine.home}/.config/opencode/plugins/claudebar.js`))).href)});
    const hooks = await plugin.server({ directory: '/code/shop' });
    const emit = (type, properties) => hooks.event({ event: { type, properties } });
    ${steps}`;

  it('a plugin delivers a burst of events in order', async () => {
    const machine = await machineWithAllAgents();
    const script = OPENCODE(
      machine,
      `for (let n = 0; n < 5; n++) {
        emit('session.status', { sessionID: 's', status: { type: 'busy' } });
        emit('permission.asked', { sessionID: 's', id: 'p' + n, metadata: { command: 'step ' + n } });
        if (n < 4) emit('permission.replied', { sessionID: 's', requestID: 'p' + n });
      }
      setTimeout(() => {}, 60000);`,
    );
    const agent = machine.run(process.execPath, ['--input-type=module', '-e', script]);

    await eventually(async () =>
      expect(await machine.sessions()).toMatchObject([
        { state: 'permission', detail: 'step 4', project: 'shop' },
      ]),
    );
    agent.kill('SIGKILL');
    await agent;
    expect(await machine.sessions()).toEqual([]);
  });

  it('a plugin never throws, with events of any shape and no launcher', async () => {
    const machine = await machineWithAllAgents();
    fs.rmSync(machine.paths.launcher);
    const script = OPENCODE(
      machine,
      `for (const junk of [undefined, null, 7, {}, { event: null }, { event: { type: 'question.asked', properties: { questions: 1 } } }])
        for (const hook of Object.values(hooks)) await hook(junk, junk);
      console.log('survived');`,
    );

    expect(await machine.run(process.execPath, ['--input-type=module', '-e', script])).toMatchObject({
      exitCode: 0,
      stdout: 'survived',
      stderr: '',
    });
  });
});
