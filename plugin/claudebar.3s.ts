// The entry that the menu's host runs every three seconds, through the script of this name in its plugin
// folder. Whatever it imports is paid for each time.
import fs from 'node:fs';
import { logFailure } from '../core/failure-log.ts';
import { realSystem } from '../core/system.ts';
import { detectHost, HOST_NAMES } from '../render/hosts.ts';
import { drawMenu } from './draw-menu.ts';

const STDOUT = 1;
const PIPE_BYTES = 16 * 1024;
const system = realSystem();
const host = HOST_NAMES.find((name) => name === process.argv[4]) ?? detectHost(system.env);

drawMenu(host, system)
  // process.stdout takes 4 ms to set up, and is needed only for more than a pipe holds at once.
  .then((menu) =>
    Buffer.byteLength(menu) <= PIPE_BYTES ? fs.writeFileSync(STDOUT, menu) : process.stdout.write(menu),
  )
  .catch((error: unknown) => {
    // The launcher draws a menu that sends the user to doctor, which reads this.
    logFailure(system.paths, 'menu', error, system.now());
    process.exitCode = 1;
  });
