import type { System } from '../core/system/system.ts';

/** The program's bundled JavaScript, by file name. */
export type Bundles = Map<string, string>;

/** How install and uninstall talk to the user. */
export interface SetupTerminal {
  /** A person is at the keyboard and sees the output. */
  isAttended: boolean;
  write: (text: string) => void;
  writeError: (text: string) => void;
  /** Asks a yes-or-no question. The answer is no when there is no user at a terminal. */
  confirm: (question: string) => Promise<boolean>;
}

export interface SetupContext {
  system: System;
  terminal: SetupTerminal;
  bundles: () => Promise<Bundles>;
}
