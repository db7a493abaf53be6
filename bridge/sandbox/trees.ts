// Removes folders that a sandbox made and may still be changing.
import fs from 'node:fs';
import { bestEffort } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';

const TREES_PER_COMMAND = 500;
const DEEPEST_MADE_WRITABLE = 100;
/** Linux only: opens a file without needing any permission on it. */
const O_PATH = 0o10000000;

export async function removeTrees(trees: string[], { run }: System): Promise<void> {
  // Node's own recursive removal works by path, so a link swapped in halfway would lead it out of the bridge.
  const remove = async (batch: string[]): Promise<boolean> =>
    (await run({ argv: ['/bin/rm', '-rf', '--', ...batch], timeoutMs: 3000 })).ok;

  for (let index = 0; index < trees.length; index += TREES_PER_COMMAND) {
    const batch = trees.slice(index, index + TREES_PER_COMMAND);
    if (await remove(batch)) continue;
    // The removal failed, probably on a read-only folder: restore the permissions and try again.
    if (process.platform === 'linux')
      for (const tree of batch) makeWritable(Buffer.from(tree), DEEPEST_MADE_WRITABLE);
    else await run({ argv: ['/bin/chmod', '-R', '-P', 'u+rwx', ...batch], timeoutMs: 3000 });
    await remove(batch);
  }
}

/**
 * Makes a tree's folders writable. It works through file descriptors, because GNU chmod would follow a link
 * that was swapped in for a folder.
 */
function makeWritable(dir: Buffer, depth: number): void {
  bestEffort(() => {
    const descriptor = fs.openSync(dir, O_PATH | fs.constants.O_NOFOLLOW | fs.constants.O_DIRECTORY);
    try {
      const descriptorPath = `/proc/self/fd/${descriptor}/`;
      fs.chmodSync(descriptorPath, 0o700);
      for (const name of depth > 0 ? fs.readdirSync(descriptorPath, 'buffer') : [])
        makeWritable(Buffer.concat([Buffer.from(descriptorPath), name]), depth - 1);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
