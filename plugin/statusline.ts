// The entry point that Claude Code runs as its status line. Everything that it imports is loaded on every
// run, so keep the imports light.
import { readFileSync, writeSync } from 'node:fs';
import { logFailure } from '../core/store/failure-log.ts';
import { realSystem } from '../core/system/system.ts';
import { recordStatusInput } from '../hooks/claude/statusline-input.ts';
import { drawStatusLine } from './draw-statusline.ts';

const STDIN = 0;
const STDOUT = 1;
const system = realSystem();

async function main(): Promise<void> {
  const input = readFileSync(STDIN, 'utf8');
  // With --tee, the launcher passes the input on to the user's own status line, so only its figures are
  // saved.
  if (process.argv[3] === '--tee') recordStatusInput(input, system);
  else writeSync(STDOUT, await drawStatusLine(input, system));
}

main().catch((error: unknown) => {
  logFailure(system.paths, 'statusline', error, system.now());
  process.exitCode = 1;
});
