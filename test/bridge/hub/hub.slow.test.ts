import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openHub } from '../../support/hub.ts';
import { installedMachine } from '../../support/installed.ts';
import { configure, eventually } from '../../support/serving.ts';

describe('another computer', () => {
  it('is sent by a relay that a hook starts, and that leaves with the last session', async () => {
    const { hub, server } = await openHub();
    const machine = await installedMachine();
    configure(machine, { BUSYBAR_HUB: server.url, BUSYBAR_HOST: 'laptop' });
    const agent = machine.agentProcess();
    const hook = (event, fields) =>
      machine.hook({ hook_event_name: event, session_id: 'one', ...fields }, { CLAUDE_PID: `${agent.pid}` });
    expect(await hook('UserPromptSubmit', { prompt: 'go' })).toMatchObject({
      exitCode: 0,
      stdout: '',
      stderr: '',
    });
    await eventually(async () => expect(await hub.states()).toEqual(['working']));
    await hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    await eventually(async () => expect(await hub.states()).toEqual(['permission']));
    agent.kill('SIGKILL');
    await eventually(async () =>
      expect([await hub.states(), fs.existsSync(machine.paths.relay)]).toEqual([[], false]),
    );
  });
});
