// Draws the menu when the daemon has no drawing for it. Without a daemon, the menu host runs this every three
// seconds, through the script of this name in its plugin folder, so keep the imports light.
import { writeSync } from 'node:fs';
import { ensureDaemon } from '../core/daemon/start.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { realSystem } from '../core/system/system.ts';
import { MENU_HOSTS } from '../render/menu/hosts.ts';
import { drawMenu } from './draw-menu.ts';

const STDOUT = 1;
const system = realSystem();
const menuHost = MENU_HOSTS.find((name) => name === process.argv[4]);

/**
 * Writes directly, as process.stdout takes 4 ms to set up. It is used only for what a non-blocking pipe did
 * not accept.
 */
function print(text: string): void {
  const bytes = Buffer.from(text);
  const written = writeSync(STDOUT, bytes);
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
}

drawMenu(menuHost, system)
  .then(print)
  .then(() => ensureDaemon(system))
  .catch((error: unknown) => {
    // On a failure the launcher draws a fallback menu that points to `doctor`, which reads this log.
    logFailure(system.paths, 'menu', error, system.now());
    process.exitCode = 1;
  });
