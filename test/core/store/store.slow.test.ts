import { expect, it } from 'vitest';
import { readFailures } from '../../../core/store/failure-log.ts';
import { installedMachine } from '../../support/installed.ts';

it('loses nothing when 50 hooks run at once, for one session or for many', async () => {
  const machine = await installedMachine();
  const env = { CLAUDE_PID: `${machine.agentProcess().pid}` };
  const request = (id, n) => ({
    hook_event_name: 'PermissionRequest',
    session_id: id,
    tool_name: 'Bash',
    tool_input: { command: `job ${n}` },
  });
  const fifty = [...Array(50).keys()];

  await Promise.all(
    fifty.flatMap((n) => [
      machine.hook(request('shared', n), env),
      machine.hook(request(`own-${n}`, n), env),
    ]),
  );

  expect(await machine.sessions()).toHaveLength(51);
  expect((await machine.cli(['explain', 'shared'])).stdout.match(/asked for approval: job/g)).toHaveLength(
    50,
  );
  expect(readFailures(machine.paths)).toEqual([]);
});
