// What each file in terminals/ provides.
import type { Config } from '../../core/config/settings.ts';
import type { Place } from './locate.ts';
import type { Plan } from './steps.ts';

export interface Result {
  /** False if nothing came forward. */
  shown: boolean;
  /** Why it may not be the session's own tab, and what fixes that. */
  warning?: string;
  /** The warning is about the terminal, and will be the same every time. */
  isLimitation?: boolean;
}

export const EXACT: Result = { shown: true };

export interface Scene {
  platform: string;
  config: Config;
  userHome: string;
  /** The user's login shell. */
  shell: string;
  session: { cwd: string; root: string; title: string | null };
  /** For a multiplexer: the same questions, asked of the terminal that its client runs in. */
  focusProcess: (pid: number) => Plan<Result>;
  isProcessInFront: (pid: number) => Plan<boolean>;
  /** Runs a command in a new window of the user's terminal. */
  openWindow: (launch: Launch) => Plan<boolean>;
}

export interface Launch {
  dir: string;
  argv: string[];
}

export interface Terminal {
  name: string;
  bundleId?: string;
  /** Matches its process among a session's ancestors: the best evidence, since variables leak into other apps. */
  process: RegExp;
  /** It has forks whose processes go by other names, so its variables count wherever they are found. */
  hasForks?: boolean;
  claims: (env: Place['env']) => boolean;
  focus: (place: Place, scene: Scene) => Plan<Result>;
  /** True only when it is sure that the user is looking at this very tab. */
  isInFront?: (place: Place, scene: Scene) => Plan<boolean>;
  /** `env` is from a session that ran in it. */
  open?: (launch: Launch, env: Place['env'], scene: Scene) => Plan<boolean>;
}
