// What each file in terminals/ provides.
import type { Config } from '../../core/config/settings.ts';
import type { ProcessLocation } from './locate.ts';
import type { Steps } from './steps.ts';

export interface FocusResult {
  /** False if nothing came forward. */
  shown: boolean;
  /** Why it may not be the session's own tab, and what fixes that. */
  warning?: string;
  /** The warning is about the terminal, and will be the same every time. */
  isLimitation?: boolean;
}

export const EXACT: FocusResult = { shown: true };

export interface FocusContext {
  platform: string;
  config: Config;
  userHome: string;
  /** The user's login shell. */
  shell: string;
  session: { cwd: string; root: string; title: string | null };
  /** For a multiplexer: the same questions, asked of the terminal that its client runs in. */
  focusProcess: (pid: number) => Steps<FocusResult>;
  isProcessInFront: (pid: number) => Steps<boolean>;
  /** Runs a command in a new window of the user's terminal. */
  openWindow: (launch: Launch) => Steps<boolean>;
}

export interface Launch {
  dir: string;
  argv: string[];
}

export interface TerminalApp {
  name: string;
  bundleId?: string;
  /** Matches its process among a session's ancestors: the best evidence, since variables leak into other apps. */
  process: RegExp;
  /** It has forks whose processes go by other names, so its variables count wherever they are found. */
  hasForks?: boolean;
  matchesEnv: (env: ProcessLocation['env']) => boolean;
  focus: (location: ProcessLocation, context: FocusContext) => Steps<FocusResult>;
  /** True only when it is sure that the user is looking at this very tab. */
  isInFront?: (location: ProcessLocation, context: FocusContext) => Steps<boolean>;
  /** `env` is from a session that ran in it. */
  open?: (launch: Launch, env: ProcessLocation['env'], context: FocusContext) => Steps<boolean>;
}
