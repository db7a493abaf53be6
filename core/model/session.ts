import type { BusyBarHints } from './busybar-hints.ts';
import type { Ask, SessionEvent, SessionInfo } from './events.ts';
import type { Activity, Recap } from './recap.ts';

export const LANGUAGES = ['en', 'pt', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** In the order of the board. */
export const STATES = ['permission', 'waiting', 'error', 'ready', 'working'] as const;
export type State = (typeof STATES)[number];

/** Why a session is in its state: what it asks for, what broke, or that it finished a turn. */
export const REASONS = [
  'approval',
  'question',
  'plan',
  'form',
  'limit',
  'login',
  'billing',
  'server',
  'failure',
  'done',
] as const;
export type Reason = (typeof REASONS)[number];

/** The origin of this machine's own sessions. A sandbox's is `sbx:<name>`, another computer's `remote:<name>`. */
export const LOCAL = 'host';

export function isRemote(origin: string): boolean {
  return origin.startsWith('remote:');
}

/** The name of the sandbox or computer; empty for this machine. */
export function machineOf(origin: string): string {
  return origin === LOCAL ? '' : origin.slice(origin.indexOf(':') + 1);
}

/** What an agent says about itself right now, in a file that it keeps with or without hooks. */
export interface AgentStatus {
  /** `dialog`: blocked on the user, but the agent does not say whether for an approval or for input. */
  phase: 'idle' | 'shell' | 'picker' | 'busy' | 'approval' | 'input' | 'dialog';
  at: number;
}

/** All that is known about one live session. */
export interface Evidence {
  agent: string;
  id: string;
  info: SessionInfo;
  /** A name for the config directory, or null for the agent's default one. */
  profile: string | null;
  title: string | null;
  prompt: string | null;
  /** When the session was first seen: its age if nothing else is known. */
  openedAt: number;
  hookEvents: SessionEvent[];
  transcriptEvents: SessionEvent[];
  /** Tool calls that have neither started nor been refused, in the order that their dialogs would open. */
  undecided: Ask[];
  status: AgentStatus | null;
  activity?: Activity;
  /** Whose meters it runs on. */
  account?: string;
  /** For a session without a terminal: the command that opens it in one. */
  attach: string[] | null;
  /** For a session under a shared daemon: how to recognise the program that shows it in some terminal. */
  client?: {
    program: string;
    /** A client creates its first session as it starts. */
    createdAt: number;
    /** No other session of the daemon is in that folder. */
    isAlone: boolean;
  };
}

export interface DerivedState {
  state: State;
  since: number;
  reason: Reason | null;
  detail: string | null;
  backgroundShell: boolean;
  /** The rule that decided, as a sentence for `explain`. */
  rule: string;
}

export interface Repository {
  project: string;
  /** A short commit id on a detached HEAD; null outside a repository. */
  branch: string | null;
  root: string;
}

/** A session as its own machine sees it. */
export interface ObservedSession extends DerivedState, Repository {
  key: string;
  agent: string;
  id: string;
  origin: string;
  cwd: string;
  profile: string | null;
  title: string | null;
  prompt: string | null;
  model: string | null;
  effort: string | null;
  fast: boolean;
  recap: Recap | null;
  glance: BusyBarHints;
  /** If it has stalled: how long after `since` it gave its last sign of life. */
  quietFrom: number | null;
  /** Its turn is taking much longer than is usual in the project. */
  isSlow: boolean;
  /** How full the context window is, from 0 to 100. */
  contextPercent: number | null;
  background: boolean;
  /** Why the board leaves it out, if it does. */
  hidden: 'unattended' | 'unused' | 'dismissed' | null;
}

/** With what the user has said about it. */
export interface Session extends ObservedSession {
  /** The user's own name for the project. */
  alias: string | null;
  /** Finished, and neither focused nor prompted since. */
  unseen: boolean;
  /** Unseen for so long that it counts as needing the user. */
  escalated: boolean;
  /** When the user last went to it. */
  seenAt: number | null;
  /** The end of its last snooze, which may have passed. */
  snoozeEnd: number | null;
  snoozed: boolean;
}

/** Something that is wrong with claudebar itself, shown as a row. */
export interface Problem {
  what: string;
  remedy: string;
}

/** How much of an account's allowance for one window of time is used. */
export interface Meter {
  account: string;
  windowMinutes: number;
  percent: number;
  resetsAt: number | null;
  /** When the figure was last confirmed. */
  at: number;
  /** `at` is when the API gave the figure, and not merely when it was passed on. */
  isDated?: boolean;
}

export interface Board {
  now: number;
  sessions: Session[];
  meters: Meter[];
  problems: Problem[];
  /** How many live sessions the user has dismissed. */
  dismissed: number;
  installed: boolean;
  language: Language;
}

export function isBlocking({ phase }: AgentStatus): boolean {
  return phase === 'approval' || phase === 'input' || phase === 'dialog';
}

/** The agent cannot go on without the user. */
export function isHalted(state: State): boolean {
  return state === 'permission' || state === 'waiting' || state === 'error';
}

export function needsYou({ state, escalated, snoozed }: Session): boolean {
  return !snoozed && (escalated || isHalted(state));
}

/** How many sessions from elsewhere may stand among this machine's own. A sandbox can claim any number and age. */
const MOST_GUESTS_IN_FRONT = 15;

/** The sessions that go behind all others wherever room or patience is limited. */
export function overflowOf(sessions: readonly Session[]): Set<Session> {
  // The places go round the origins, so that one cannot take them all.
  const seen = new Map<string, number>();
  const guests = sessions
    .filter(({ origin }) => origin !== LOCAL)
    .map((session) => {
      const round = seen.get(session.origin) ?? 0;
      seen.set(session.origin, round + 1);
      return { session, round };
    });
  const behind = guests.sort((a, b) => a.round - b.round).slice(MOST_GUESTS_IN_FRONT);
  return new Set(behind.map(({ session }) => session));
}

export function inBoardOrder(a: Session, b: Session): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.since - b.since || (a.key < b.key ? -1 : 1);
}

/** Short, stable, and safe as a file name or a click parameter whatever the id holds. */
export function sessionKey(agent: string, id: string): string {
  // Two multiplicative hashes, because loading node:crypto would cost a hook a sixth of its budget.
  let high = 0x811c9dc5;
  let low = id.length;
  for (let index = 0; index < id.length; index++) {
    high = Math.imul(high ^ id.charCodeAt(index), 0x01000193);
    low = Math.imul((low + id.charCodeAt(index)) ^ (high >>> 15), 0x9e3779b1);
  }
  const digits = (hash: number): string => (hash >>> 2).toString(32).padStart(6, '0');
  return `${agent}-${digits(high)}${digits(low)}`;
}
