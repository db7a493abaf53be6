// The entry point of the installed program, which the launcher runs. It has no source to bundle, so its
// `install` command reuses the bundles beside it.
import fs from 'node:fs';
import path from 'node:path';
import { realSystem } from '../core/system/system.ts';
import type { Bundles } from '../setup/context.ts';
import { main } from './main.ts';
import { realTerminal } from './terminal.ts';

function readOwnBundles(): Bundles {
  const lib = path.dirname(process.argv[1] ?? '');
  const names = fs.readdirSync(lib).filter((name) => /\.[cm]js$/.test(name));
  return new Map(names.map((name) => [name, fs.readFileSync(path.join(lib, name), 'utf8')]));
}

void main(process.argv.slice(2), {
  system: realSystem(),
  terminal: realTerminal(),
  bundles: () => Promise.resolve(readOwnBundles()),
}).then((code) => {
  process.exitCode = code;
});
