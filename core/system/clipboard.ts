import { Failure } from '../base/errors.ts';
import type { Command } from './run.ts';
import type { System } from './system.ts';

/** wl-copy and xclip keep running to serve the selection, and would hold our pipes open unless redirected. */
const CLIPBOARDS: Command['argv'][] = [
  ['pbcopy'],
  ['/bin/sh', '-c', 'wl-copy >/dev/null 2>&1'],
  ['/bin/sh', '-c', 'xclip -selection clipboard >/dev/null 2>&1'],
];

export async function copyToClipboard(input: string, { run }: System): Promise<void> {
  for (const argv of CLIPBOARDS) if ((await run({ argv, input })).ok) return;
  throw new Failure('The command could not be copied', 'install wl-clipboard or xclip');
}
