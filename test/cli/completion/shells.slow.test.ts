// Presses Tab in real shells, in tmux.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { read, write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';
import { eventually, tmuxServer } from '../../support/tmux.ts';
import { requireTools } from '../../support/tools.ts';

const TITLE = 'Odd: $(touch ran) `touch ran` (touch ran) "it\'s" \\ *';

const SETUPS = [
  ['bash', 'bash --norc --noprofile', 'eval "$(claudebar completion bash)"'],
  ['zsh', 'zsh -f', 'eval "$(claudebar completion zsh)"'],
  [
    'zsh',
    'zsh -f',
    'mkdir fn; claudebar completion zsh >fn/_claudebar; fpath=($PWD/fn $fpath); autoload compinit; compinit -u',
  ],
  ['fish', 'fish --no-config', 'set fish_autosuggestion_enabled 0; claudebar completion fish | source'],
];

it.for(SETUPS)('Tab completes in %s, started as %s, after: %s', async ([shell, start, load], test) => {
  requireTools(test, 'tmux', shell);
  const machine = await installedMachine("Ana's home");
  const { home, stubs } = machine;
  const runs = `${stubs}/runs`;
  // What Return runs is recorded and not carried out. The scripts themselves call the launcher.
  write(
    `${stubs}/claudebar`,
    `#!/bin/sh\n[ "$1" != completion ] || exec "$HOME/.claudebar/bin/claudebar" "$@"\n(IFS='|'; echo "$*") >${runs}\n`,
    0o755,
  );
  fs.mkdirSync(`${home}/my folder`);
  for (const title of [TITLE, 'Fix login', 'Fix tests'])
    await machine.cli(['report', 'working', '-s', `id ${title}`, '--title', title]);
  const tmux = tmuxServer(machine);
  const type = (text) => tmux('send-keys', '-l', text);
  const screen = () => tmux('capture-pane', '-p');
  async function run(keys) {
    write(runs, '');
    await type(`claudebar ${keys}\r`);
    await eventually(() => expect(read(runs)).toContain('\n'));
    return read(runs).trim();
  }
  await tmux('new-session', '-d', '-x', '150', '-y', '50', `exec ${start}`);
  await type(`${load}; claudebar loaded\r`);
  await eventually(() => expect(read(runs)).toBe('loaded\n'));

  expect(await run('snoo\tfix-l\tof\t')).toBe('snooze|fix-login|off');
  expect(await run('rename --se\tOD\t')).toBe('rename|--session|odd-touch-ran-touch-ran-touch-ran-it-s');
  expect(await run('config se\tbar_th\tc\t')).toBe('config|set|BAR_THEME|cow');
  expect(await run('menu --host=way\t')).toBe('menu|--host=waybar');
  expect(await run('rename "fix login" --se\t')).toBe('rename|fix login|--session');
  // Bash 3.2 completes a folder as it does any file, which comes to the same here.
  expect(await run('new my\t')).toMatch(/^new\|my folder\/?$/);

  await type('claudebar focus \t\t');
  // Each shell lays out its list in its own order, and the earlier commands are still on the screen.
  const list = async () => (await screen()).split('claudebar focus')[1];
  for (const word of ['fix-login', 'fix-tests', 'odd-touch'])
    await eventually(async () => expect(await list()).toContain(word));
  if (shell !== 'bash') expect(await list()).toContain('Odd: $(touch');
  await type("\x05\x15claudebar rename '$(touch ran)' `touch ran` $(touch ran) --se\t");
  await eventually(async () => expect(await screen()).toContain('ran) --session'));
  expect(fs.existsSync(`${home}/ran`)).toBe(false);
});
