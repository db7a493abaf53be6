import type { System } from '../core/system.ts';
import type { Terminal } from './terminal.ts';

/** File name to JavaScript. */
export type Bundles = Map<string, string>;

export interface Context {
  system: System;
  terminal: Terminal;
  bundles: () => Promise<Bundles>;
}
