import fs from 'node:fs';
import { expect, it } from 'vitest';
import { read, write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';
import { agentScript, ASKS, eventually, tmuxServer, untilSessions } from '../../support/tmux.ts';
import { requireTools } from '../../support/tools.ts';

it('starts the tmux server that went down, with a window for each session', async (test) => {
  requireTools(test, 'tmux');
  const machine = await installedMachine();
  const tmux = tmuxServer(machine);
  const folders = { one: `${machine.home}/a #(touch owned);`, two: `${machine.home}/b` };
  for (const [id, cwd] of Object.entries(folders)) {
    fs.mkdirSync(cwd);
    await tmux('new-session', '-d', agentScript(machine, id, { ...ASKS, cwd }));
  }
  await untilSessions(machine, 2);
  await tmux('kill-server');
  await untilSessions(machine, 0);
  const started = write(`${machine.stubs}/started`, '');
  write(`${machine.stubs}/claude`, `#!/bin/sh\necho "$PWD $*" >>${started}\n`, 0o755);
  write(`${machine.home}/.profile`, `PATH=${machine.stubs}:$PATH\n`);

  const { stdout } = await machine.cli(['resume', '--all'], { env: { SHELL: '/bin/sh' } });

  expect(stdout).toMatch(/^Resumed 2 sessions\. Run "tmux -S \S+ attach" to get there\.$/);
  await eventually(() =>
    expect(read(started).trim().split('\n').sort()).toEqual([
      `${folders.one} --resume one`,
      `${folders.two} --resume two`,
    ]),
  );
  expect((await tmux('list-windows', '-a')).split('\n')).toHaveLength(2);
});
