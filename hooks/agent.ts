// The jobs of an agent's folder: translating hook payloads, observing sessions, setup, examining its
// settings, resuming, and for some agents answering.
import type { Answer, Delivery } from '../core/model/answer.ts';
import type { Meter } from '../core/model/board.ts';
import type { HookRecord } from '../core/model/events.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { LaunchFacts } from '../core/model/known-session.ts';
import type { Problem } from '../core/model/problem.ts';
import type { AnswerRoute } from '../core/store/answer-routes.ts';
import type { StoredSession } from '../core/store/event-log.ts';
import type { Cache } from '../core/system/cache.ts';
import type { ProcessInfo } from '../core/system/processes.ts';
import type { System } from '../core/system/system.ts';

/** What the index.ts of an agent's folder exports. */
export interface Agent {
  translate: Translator;
  observe: Observer;
  setup: AgentSetup;
  examine: Examiner;
  resumer: Resumer;
  toolEvents?: ToolEvent[];
  /** An environment variable that the observer reads. */
  observerVariable?: string;
  resetPermissions?: PermissionReset;
  /** An agent that can be answered from the board has these two. */
  route?: Router;
  answerer?: Answerer;
}

/** An event that comes with every tool call, and whose only use is to close a request. */
export interface ToolEvent {
  name: string;
  /** How such a payload ends, if the event's other payloads have other uses. */
  ending?: string;
}

export interface HookCall {
  payload: unknown;
  at: number;
  parentPid: number;
  /** The word after the agent's name on the hook's command line, if any. */
  argument?: string;
}

/** Runs in the hook. Turns a payload into a hook record, or into nothing if it changes no state. */
export type Translator = (call: HookCall, system: System) => HookRecord | undefined;

/** The `argument` of a hook that may wait for an answer. */
export const WAIT_ARGUMENT = 'wait';

/** A route as its agent describes it. `files` is set if the hook is to wait, and lists the agent's own. */
export type RouteDraft = Pick<AnswerRoute, 'capabilities' | 'details'> & { files?: string[] };

/** Runs in the hook of a request while answering is on. Returns nothing if only the terminal can answer. */
export type Router = (
  call: HookCall,
  hookRecord: HookRecord,
  system: System,
) => RouteDraft | undefined | Promise<RouteDraft | undefined>;

/** How an answer reaches an agent. `id` is the request's. */
export interface Answerer {
  deliver: (id: string, route: AnswerRoute, answer: Answer, system: System) => Promise<Delivery>;
  /** Asks the agent for what a route without capabilities lacks. It runs after the hook has left. */
  complete?: (id: string, route: AnswerRoute, system: System) => Promise<AnswerRoute | undefined>;
}

/** How one of an agent's conversations is opened again. */
export interface Resumer {
  /** The command. Nothing of the earlier command line is added to it, so no flag can skip permissions. */
  command: (id: string) => [string, ...string[]];
  /** The variables that move the agent's files. The one for the session's `configDir` comes first. */
  variables: string[];
  /** The agent gives a conversation its earlier permissions back, and no flag prevents that. */
  keepsPermissions?: boolean;
  /** The folder to run the command in, if that may not be the one in which the session last worked. */
  folder?: (cwd: string, transcript: string | null) => string;
  /** When the conversation was last opened, for an agent that leaves a trace of that but fires no hook. */
  readOpenedAt?: (id: string, launch: LaunchFacts) => number | null;
}

/** The arguments that keep a resumed conversation from skipping permissions, for an agent that would restore that. */
export type PermissionReset = (launch: LaunchFacts, system: System) => string[];

export interface ObserverContext {
  system: System;
  /** An observer reads the agent's files through `cache.sources`, which is how they come to be watched. */
  cache: Cache;
  /** The config directories that install set up. */
  configDirs: string[];
  stored: StoredSession[];
  onProblem: (problem: Problem) => void;
  onUsage: (reading: Meter) => void;
  findProcesses: (pids: number[]) => ReadonlyMap<number, ProcessInfo>;
  /** Reads one session. An error becomes a problem on the board, and leaves the other sessions alone. */
  guard: <T>(read: () => T) => T | undefined;
}

/** Runs when the board is read. Joins hook records with the agent's own files, and returns live sessions. */
export type Observer = (context: ObserverContext) => Evidence[] | Promise<Evidence[]>;

export interface Subscription {
  event: string;
  matcher?: string;
  /** The hook may wait for an answer, for which its entry needs these fields. */
  waitsWith?: object;
}

export interface Registration {
  /** The agent's version that the subscriptions suit; null if it matters but the CLI was not found. */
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
  /** The file is TOML, with a [[section]] table for each entry, which names its event. */
  isToml?: boolean;
  /** The "version" that the agent demands of the file. */
  version?: number;
  /** The key of an entry's command, if it is not "command". */
  commandKey?: string;
  /** What an entry holds besides its type and command. */
  entryFields: object;
  /** Each event lists its entries without a matcher group, and its name is passed to the command. */
  isFlat?: boolean;
  allowsComments?: boolean;
  /** The agent skips an entry whose text or position has changed, until the user has reviewed it again. */
  isReviewed?: boolean;
  /** The agent pastes variables into its settings as text, which a quote in the home's name would break. */
  expandsVariables?: boolean;
}

/** How claudebar attaches to an agent that runs the hook commands named in its settings file. */
export interface HookIntegration {
  kind: 'hooks';
  file: (configDir: string) => string;
  format: HookFormat;
  /** The settings file also has a slot for a status line in Claude Code's format. */
  hasStatusLine?: boolean;
  /** What every hook must print, for an agent that demands a reply. */
  reply?: string;
  /** `answers` is true if answering is on. */
  registration: (
    system: System,
    configDirs: string[],
    answers: boolean,
  ) => Registration | Promise<Registration>;
}

/** How claudebar attaches to an agent that loads plugins into its own process. */
export interface PluginIntegration {
  kind: 'plugin';
  /** The files to install, by path within the config directory: a source to bundle, or literal text. */
  files: Record<string, { entry: string } | { text: string }>;
}

/** What doctor knows, beyond the agent's config directories, about where and how the agent is used. */
export interface DoctorScope {
  /** The folders whose own settings are checked too: the current one, and those of the agent's sessions. */
  folders: string[];
  /** Recognises a `statusLine` setting that feeds the board. It is absent if the user wants none to. */
  isOurStatusLine?: (setting: object) => boolean;
}

/** What install and doctor need to know about an agent. */
export interface AgentSetup {
  label: string;
  /** The command that starts the agent in a terminal. */
  command: string;
  /** The directory that the agent would use if it were started from this environment. */
  configDir: (system: System) => string;
  /** A file or folder whose existence shows that the agent is in use. The default is the config directory. */
  presencePath?: (system: System) => string;
  integration: HookIntegration | PluginIntegration;
  /** The variables in which the agent gives its session's id to the commands that it runs, for `report`. */
  sessionVariables?: string[];
  /** Settings for claudebar's sandbox kit. Only agents that Docker Sandboxes can run have them. */
  kit?: {
    /** The name of the agent's own kit. claudebar's kit is installed after that one. */
    name: string;
    /** The variable with which an image can move the agent's settings, if there is one. */
    configVariable?: string;
  };
  /** A payload for doctor to send through the hook. The hook must store an event for it. */
  probePayload: (id: string) => unknown;
}

/**
 * Checks for anything specific to an agent that can keep its sessions off the board, above all the settings
 * that override ours. Doctor runs it, and so does install, without a scope.
 */
export type Examiner = (system: System, configDirs: string[], scope?: DoctorScope) => DoctorFinding[];
