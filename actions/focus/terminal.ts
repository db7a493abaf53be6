// The interface that each file in terminals/ implements.
import type { Config } from '../../core/config/settings.ts';
import type { ProcessLocation } from './locate.ts';
import type { Steps } from './steps.ts';

export interface FocusResult {
  /** Whether anything was brought to the front. */
  shown: boolean;
  /** Why the session's own tab may not be the one in front, and how to fix that. */
  warning?: string;
  /** The warning is about a limitation of the terminal, and will be the same every time. */
  isLimitation?: boolean;
}

/** The result when focusing worked, with nothing to warn about. */
export const FOCUSED: FocusResult = { shown: true };

export interface FocusContext {
  platform: string;
  config: Config;
  userHome: string;
  /** The user's login shell. */
  shell: string;
  /** The app in whose name macOS asks this process for the Automation permission. */
  responsibleApp: string;
  session: { cwd: string; root: string; title: string | null };
  /** The titles of the other live sessions, which a tab or window must not be mistaken for. */
  otherTitles: string[];
  /** A multiplexer calls these two with its client's pid, to reach the terminal that the client runs in. */
  focusProcess: (pid: number) => Steps<FocusResult>;
  isProcessInFront: (pid: number) => Steps<boolean>;
  /** Runs a command in a new window of the user's terminal. */
  openWindow: (launch: Launch) => Steps<boolean>;
}

export interface Launch {
  dir: string;
  argv: string[];
  /** A name for the window, where the terminal takes one. */
  name?: string;
}

export interface TerminalApp {
  name: string;
  bundleId?: string;
  /** Matches the app among a session's ancestors. It outranks `matchesEnv`, since variables are inherited. */
  process: RegExp;
  /** The app has forks with other process names, so its variables are trusted whatever the ancestors are. */
  hasForks?: boolean;
  matchesEnv: (env: ProcessLocation['env']) => boolean;
  focus: (location: ProcessLocation, context: FocusContext) => Steps<FocusResult>;
  /** Returns true only if the user is certainly looking at the session's own tab. */
  isInFront?: (location: ProcessLocation, context: FocusContext) => Steps<boolean>;
  /** Runs a command in a new window. `env` is from a session that ran in this terminal, and may be empty. */
  open?: (launch: Launch, env: ProcessLocation['env'], context: FocusContext) => Steps<boolean>;
}
