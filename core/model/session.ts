import { hashedKey } from '../base/hashed-key.ts';
import type { Answering } from './answer.ts';
import type { SharedRow } from './row.ts';
import { isHalted } from './states.ts';
import { isFromTheFuture } from './timeline.ts';

/** A session as it was observed, before the user's marks are applied. row.ts declares its shared fields. */
export interface ObservedSession extends Omit<SharedRow, 'hidden'> {
  key: string;
  origin: string;
  /** When the session entered its state. */
  since: number;
  /** A name for the agent's config directory, or null for the default one. */
  profile: string | null;
  /** The rule that decided the state, as a sentence for `explain`. */
  rule: string;
  /** Why the board leaves the session out, if it does. */
  hidden: SharedRow['hidden'] | 'dismissed';
  /** Set for a blocked session while answering is on. It is no shared field, so no guest can send it. */
  answering?: Answering;
}

export type DerivedState = Pick<
  ObservedSession,
  'state' | 'since' | 'reason' | 'detail' | 'backgroundShell' | 'wakesAfter' | 'suspended' | 'rule'
>;

export type Repository = Pick<ObservedSession, 'project' | 'branch' | 'root'>;

/** A session with the user's marks applied. */
export interface Session extends ObservedSession {
  /** The name that the user gave to the project. */
  alias: string | null;
  /** The session has finished, and has been neither looked at nor prompted since. */
  unseen: boolean;
  /** When the turn finished, or when the user marked it as unread. Null if it is not unseen. */
  unseenSince: number | null;
  /** The session has been unseen for so long that it counts as needing the user. */
  escalated: boolean;
  /** When the user last went to the session. */
  seenAt: number | null;
  /** The end of the session's last snooze, which may have passed. */
  snoozeEnd: number | null;
  snoozed: boolean;
  /** Set for a session that is no longer running. Its state is then its last one. */
  ended?: Ending & {
    noticedAt: number;
    /** The folder to resume it in, with ~ for the home. */
    folder: string;
  };
}

export interface Ending {
  at: number;
  /** The session was open when its terminal or the machine went down. Otherwise the user quit it. */
  wasOpen: boolean;
}

/** A teammate's approval is asked for in its lead's terminal, so only the lead counts as blocked. */
export function isAskingThroughLead({ lead, state }: Session): boolean {
  return lead !== null && state === 'permission';
}

export function needsYou(session: Session): boolean {
  const { state, escalated, snoozed } = session;
  return !snoozed && (escalated || isHalted(state)) && !isAskingThroughLead(session);
}

/** Whether the session's request is one to offer after another was answered. */
export function takesAnswers({ answering, snoozed }: Session): boolean {
  return !snoozed && Boolean(answering?.verbs.length);
}

/**
 * The time from which input in a session's terminal shows that the user has seen it. Programs query their terminal
 * as they finish, and a user who marks a session as unread may still be in its terminal, so both get some time.
 */
export function visitsCountFrom(since: number, unseenSince: number): number {
  return unseenSince + (unseenSince === since ? 1000 : 60_000);
}

/** Whether input at this time shows that the user has seen an unseen session. */
export function isVisit(inputAt: number, { since, unseenSince }: Session, now: number): boolean {
  // Input from before the clock was set back would seem to follow every result.
  if (unseenSince === null || isFromTheFuture({ at: inputAt }, now)) return false;
  return inputAt > visitsCountFrom(since, unseenSince);
}

export function sessionKey(agent: string, id: string): string {
  return hashedKey(agent, id);
}
