import type { SetupContext } from '../setup/context.ts';
import type { CommandTerminal } from './terminal.ts';

/** Everything outside the program that a command may use. Tests pass their own. */
export interface Context extends SetupContext {
  terminal: CommandTerminal;
}
