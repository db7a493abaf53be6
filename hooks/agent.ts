// The three jobs of an agent's folder. They are separate types so that each bundle holds only the one it runs.
import type { Meter } from '../core/model/board.ts';
import type { HookRecord } from '../core/model/events.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { Problem } from '../core/model/problem.ts';
import type { StoredSession } from '../core/store/event-log.ts';
import type { Cache } from '../core/system/cache.ts';
import type { System } from '../core/system/system.ts';

export interface HookCall {
  payload: unknown;
  at: number;
  parentPid: number;
  /** What follows the agent's name on the command line. */
  argument?: string;
}

/** In the hook: turns a payload into a report, or into nothing if it changes no state. */
export type Translator = (call: HookCall, system: System) => HookRecord | undefined;

export interface ObserverContext {
  system: System;
  cache: Cache;
  /** The config directories that install set up. */
  configDirs: string[];
  stored: StoredSession[];
  onProblem: (problem: Problem) => void;
  onUsage: (reading: Meter) => void;
  /** Names a file or folder whose changes can change the board. Sessions' transcripts are watched anyway. */
  watch: (file: string) => void;
}

/** On the board: joins what hooks stored with the agent's own files, and returns the live sessions. */
export type Observer = (context: ObserverContext) => Evidence[];

export interface Subscription {
  event: string;
  matcher?: string;
}

export interface Registration {
  /** The version that the subscriptions suit; null if that matters but the CLI was not found. */
  version?: string | null;
  subscriptions: Subscription[];
}

export interface DoctorFinding {
  level: 'ok' | 'note' | 'broken';
  what: string;
  remedy?: string;
}

/** How a settings file lists hooks: {[section]: {Event: [{matcher, hooks: [entry]}]}}. */
export interface HookFormat {
  section: string;
  /** What an entry holds besides its type and command. */
  entryFields: object;
  /** The events list their entries directly, and each command is told its event. */
  isFlat?: boolean;
  allowsComments?: boolean;
}

/** For an agent that runs commands named in a settings file. */
export interface HookIntegration {
  kind: 'hooks';
  file: (configDir: string) => string;
  format: HookFormat;
  /** The same file has a slot for a status line in Claude Code's format. */
  hasStatusLine?: boolean;
  /** What every hook must print, for an agent that demands a reply. */
  reply?: string;
  registration: (system: System, configDirs: string[]) => Registration | Promise<Registration>;
}

/** For an agent that loads code. */
export interface PluginIntegration {
  kind: 'plugin';
  /** Path within the config directory, and the source that is bundled for it, if any. */
  files: Record<string, { entry: string } | { text: string }>;
}

/** In install and doctor. */
export interface AgentSetup {
  label: string;
  /** What starts it in a terminal. */
  command: string;
  /** The directory that the agent would use if it were started from this environment. */
  configDir: (system: System) => string;
  /** A file or folder that shows it is used here, if not the config directory. */
  presencePath?: (system: System) => string;
  integration: HookIntegration | PluginIntegration;
  /** The variables in which the agent gives its session's id to the commands that it runs, for `report`. */
  sessionVariables?: string[];
  /** For an agent that Docker Sandboxes can run. */
  kit?: {
    /** The name of the agent's own kit, which ours is installed after. */
    name: string;
    /** The variable with which an image can move the agent's settings. */
    configVariable: string;
  };
  /** A payload for doctor to send through the hook. It must not make a visible row. */
  probe: (id: string) => unknown;
  /** What else can keep this agent off the board. */
  examine: (system: System, configDirs: string[]) => DoctorFinding[];
}
