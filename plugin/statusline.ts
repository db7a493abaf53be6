// Draws the status line when the daemon has no drawing for it. Without a daemon, Claude Code runs this every
// two seconds in every session, so keep the imports light.
import { readFileSync, writeSync } from 'node:fs';
import { ensureDaemon } from '../core/daemon/start.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { realSystem } from '../core/system/system.ts';
import { drawStatusLine, recordFigures } from './draw-statusline.ts';

const STDIN = 0;
const STDOUT = 1;
const system = realSystem();

async function main(): Promise<void> {
  const input = readFileSync(STDIN, 'utf8');
  // With --tee, the launcher passes the input on to the user's own status line, so only its figures are
  // saved.
  if (process.argv[3] === '--tee') recordFigures(input, system);
  else writeSync(STDOUT, await drawStatusLine(input, system));
  ensureDaemon(system);
}

main().catch((error: unknown) => {
  logFailure(system.paths, 'statusline', error, system.now());
  process.exitCode = 1;
});
