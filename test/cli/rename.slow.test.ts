import { expect, it } from 'vitest';
import { installedMachine } from '../support/installed.ts';
import { eventually, tmuxServer } from '../support/tmux.ts';
import { requireTools } from '../support/tools.ts';

it.for([
  ['Return', 'New name\r', 'New name'],
  ['Return alone', '\r', null],
  ['Ctrl+C', 'Half a na\x03', 'Old'],
  ['Ctrl+D', '\x04', 'Old'],
])('rename asks in a real terminal, and ends on %s', async ([, keys, name], test) => {
  requireTools(test, 'tmux');
  const machine = await installedMachine();
  await machine.cli(['report', 'working', '--session', 'job']);
  await machine.cli(['rename', '--session', 'job', 'Old']);
  const tmux = tmuxServer(machine);
  const untilShown = (text) => eventually(async () => expect(await tmux('capture-pane', '-p')).toMatch(text));
  await tmux(
    'new-session',
    '-d',
    `${machine.paths.launcher} rename --session old; echo "exit $?"; sleep 600`,
  );
  await untilShown(/· Old\nName for this session/);

  await tmux('send-keys', '-l', keys);

  await untilShown(/^exit 0$/m);
  expect(await machine.sessions()).toMatchObject([{ name, alias: null }]);
});
