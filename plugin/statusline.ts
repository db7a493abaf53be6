// The entry that Claude Code runs as its status line. Whatever it imports is paid for each time.
import { readFileSync, writeSync } from 'node:fs';
import { logFailure } from '../core/store/failure-log.ts';
import { realSystem } from '../core/system/system.ts';
import { takeStatusInput } from '../hooks/claude/statusline-input.ts';
import { drawStatusLine } from './draw-statusline.ts';

const STDIN = 0;
const STDOUT = 1;
const system = realSystem();

async function main(): Promise<void> {
  const input = readFileSync(STDIN, 'utf8');
  // With --tee, the launcher has passed the input on already.
  if (process.argv[3] === '--tee') takeStatusInput(input, system);
  else writeSync(STDOUT, await drawStatusLine(input, system));
}

main().catch((error: unknown) => {
  logFailure(system.paths, 'statusline', error, system.now());
  process.exitCode = 1;
});
