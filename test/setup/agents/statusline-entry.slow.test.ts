import fs from 'node:fs';
import { expect, it } from 'vitest';
import { statusLineCommandIn, write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';

it("runs claudebar's status line, or the user's with its input, output and status untouched", async () => {
  const machine = await installedMachine(`it's a "home"`);
  const file = `${machine.home}/.claude/settings.json`;
  const input = `${JSON.stringify({ session_id: 's', note: '%s \\n é', rate_limits: { five_hour: { used_percentage: 42 } } })}\n\n`;
  const draw = () =>
    machine.run('/bin/sh', ['-c', statusLineCommandIn(file)], {
      input,
      stripFinalNewline: false,
      env: { NO_COLOR: '1' },
    });
  expect(await draw()).toMatchObject({ exitCode: 0, stdout: '[·_·] ready\n5h 42%\n' });
  write(file, { statusLine: { type: 'command', command: 'cat; printf "\\033[1mmine"; exit 3 # comment' } });
  await machine.cli(['install', '--no-deps']);
  for (const dir of [machine.paths.meters, machine.paths.figures]) fs.rmSync(dir, { recursive: true });
  const theirs = { exitCode: 3, stdout: `${input}\x1b[1mmine`, stderr: '' };

  expect(await draw()).toMatchObject(theirs);
  expect(JSON.parse((await machine.cli(['status', '--json'])).stdout).usage).toMatchObject([{ percent: 42 }]);
  fs.rmSync(machine.paths.home, { recursive: true });
  expect(await draw()).toMatchObject(theirs);
});
