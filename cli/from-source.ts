// The entry point when claudebar runs from its source, through the package's `bin`.
import { realSystem } from '../core/system/system.ts';
import { main } from './main.ts';
import { realTerminal } from './terminal.ts';

void main(process.argv.slice(2), {
  system: realSystem(),
  terminal: realTerminal(),
  bundles: async () => (await import('../setup/program/bundle.ts')).bundle(),
}).then((code) => {
  process.exitCode = code;
});
