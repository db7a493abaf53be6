import fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';

const WAIT_OPTIONS = { timeout: 15_000 };

it.each([
  [{ SWIFTBAR: '1' }, 'open -g swiftbar://refreshplugin?name=claudebar'],
  [{ XBARDarkMode: 'true' }, 'open -g xbar://app.xbarapp.com/refreshPlugin?path=claudebar.3s.ts'],
])('a blocking hook refreshes the running menu host %o without waiting for it', async (env, refreshMenu) => {
  const machine = await installedMachine();
  const gate = `${machine.stubs}/gate`;
  write(
    `${machine.stubs}/open`,
    `#!/bin/sh\nwhile [ -e ${gate} ]; do sleep 0.1; done\necho "open $*" >>${machine.stubs}/calls\nexit 1\n`,
  );
  await machine.hook({ hook_event_name: 'PermissionRequest', session_id: 'before any menu host ran' });
  await machine.run(machine.plugin, [], { env: { ...env, ALERT_NOTIFICATIONS: '0' } });
  await machine.hook({ hook_event_name: 'Stop', session_id: 's' });
  write(gate, '');

  expect(await machine.hook({ hook_event_name: 'PermissionRequest', session_id: 's' })).toMatchObject({
    exitCode: 0,
    stdout: '',
  });

  fs.rmSync(gate);
  await vi.waitFor(
    () => expect(machine.calls().filter((call) => call.startsWith('open'))).toEqual([refreshMenu]),
    WAIT_OPTIONS,
  );
});
