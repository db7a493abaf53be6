// Lets `npm start` and `npm test` work on a fresh clone. Plain JavaScript, since tsx is not installed yet.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // npm's output goes to stderr, which keeps `npm start -- status --json` parsable.
  const { status } = spawnSync('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], {
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = status ?? 1;
}
