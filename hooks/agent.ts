// The three jobs of an agent's folder. They are separate types so that each bundle holds only the one it runs.
import type { Cache } from '../core/cache.ts';
import type { Report } from '../core/events.ts';
import type { HookFile } from '../core/manifest.ts';
import type { Evidence, Problem } from '../core/session.ts';
import type { StoredSession } from '../core/store.ts';
import type { System } from '../core/system.ts';

export interface HookCall {
  payload: unknown;
  at: number;
  parentPid: number;
}

/** In the hook: turns a payload into a report, or into nothing if it changes no state. */
export type Translator = (call: HookCall, system: System) => Report | undefined;

export interface Survey {
  system: System;
  cache: Cache;
  /** The config directories that install set up. */
  configDirs: string[];
  stored: StoredSession[];
  onProblem: (problem: Problem) => void;
}

/** On the board: joins what hooks stored with the agent's own files, and returns the live sessions. */
export type Observer = (survey: Survey) => Evidence[];

export interface Subscription {
  event: string;
  matcher?: string;
}

export interface Registration {
  /** The version that the subscriptions suit, or null if the agent's CLI was not found. */
  version: string | null;
  subscriptions: Subscription[];
}

export interface Finding {
  level: 'ok' | 'note' | 'broken';
  what: string;
  remedy?: string;
}

/** In install and doctor. */
export interface Setup {
  label: string;
  /** What starts it in a terminal. */
  command: string;
  configDirs: (system: System, remembered: string[]) => string[];
  hookFile: (configDir: HookFile['configDir']) => string;
  registration: (system: System, configDirs: string[]) => Promise<Registration>;
  /** A payload for doctor to send through the registered command. It must not make a visible row. */
  probe: (id: string) => unknown;
  /** What else can keep this agent off the board. */
  examine: (system: System, configDirs: string[]) => Finding[];
}
