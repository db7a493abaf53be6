// Removes folders that a sandbox made and may still be changing.
import fs from 'node:fs';
import { bestEffort } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';

const TREES_PER_COMMAND = 500;
const DEEPEST_UNLOCKED = 100;
/** Linux only: opens a file without needing any permission on it. */
const O_PATH = 0o10000000;

export async function removeTrees(trees: string[], { run }: System): Promise<void> {
  // Node's own recursive removal works by path, so a link swapped in halfway would lead it out of the bridge.
  const remove = async (batch: string[]): Promise<boolean> =>
    (await run({ argv: ['/bin/rm', '-rf', '--', ...batch], timeoutMs: 3000 })).ok;

  for (let index = 0; index < trees.length; index += TREES_PER_COMMAND) {
    const batch = trees.slice(index, index + TREES_PER_COMMAND);
    if (await remove(batch)) continue;
    // Something in them is read-only.
    if (process.platform === 'linux') for (const tree of batch) unlock(Buffer.from(tree), DEEPEST_UNLOCKED);
    else await run({ argv: ['/bin/chmod', '-R', '-P', 'u+rwx', ...batch], timeoutMs: 3000 });
    await remove(batch);
  }
}

/** Through descriptors, since GNU chmod follows a link that takes a folder's place. */
function unlock(dir: Buffer, depth: number): void {
  bestEffort(() => {
    const descriptor = fs.openSync(dir, O_PATH | fs.constants.O_NOFOLLOW | fs.constants.O_DIRECTORY);
    try {
      const held = `/proc/self/fd/${descriptor}/`;
      fs.chmodSync(held, 0o700);
      for (const name of depth > 0 ? fs.readdirSync(held, 'buffer') : [])
        unlock(Buffer.concat([Buffer.from(held), name]), depth - 1);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
