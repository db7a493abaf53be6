// The entry that the menu's host runs every three seconds, through the script of this name in its plugin
// folder. Whatever it imports is paid for each time.
import { writeSync } from 'node:fs';
import { logFailure } from '../core/store/failure-log.ts';
import { realSystem } from '../core/system/system.ts';
import { MENU_HOSTS } from '../render/menu/hosts.ts';
import { drawMenu } from './draw-menu.ts';

const STDOUT = 1;
const system = realSystem();
const host = MENU_HOSTS.find((name) => name === process.argv[4]);

/** process.stdout takes 4 ms to set up, so it gets only what a non-blocking pipe did not take. */
function print(text: string): void {
  const bytes = Buffer.from(text);
  const written = writeSync(STDOUT, bytes);
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
}

drawMenu(host, system)
  .then(print)
  .catch((error: unknown) => {
    // The launcher draws a menu that sends the user to doctor, which reads this.
    logFailure(system.paths, 'menu', error, system.now());
    process.exitCode = 1;
  });
