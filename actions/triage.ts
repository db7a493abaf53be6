// The actions that only change how a row is shown: they store the user's marks and names.
import { wrongUsage } from '../core/base/errors.ts';
import { parseDuration } from '../core/base/parse-duration.ts';
import { excerpt } from '../core/base/text.ts';
import type { Session } from '../core/model/session.ts';
import { aliasKey, setAlias } from '../core/store/aliases.ts';
import { clearMark, type MarkKind, setMark, setSeenMark } from '../core/store/marks.ts';
import { removeSessionName, saveSessionName } from '../core/store/session-names.ts';
import type { System } from '../core/system/system.ts';

const DEFAULT_SNOOZE_MS = 3_600_000;

function mark(kind: MarkKind, { key, state, since }: Session, { paths, now }: System, until?: number): void {
  setMark(paths, key, kind, { state, since, at: Math.max(now(), since), until });
}

/** Hides the row until its state next changes. */
export function dismiss(session: Session, system: System): void {
  mark('dismissed', session, system);
}

export function restore(sessions: Session[], { paths }: System): void {
  for (const { key } of sessions) clearMark(paths, key, 'dismissed');
}

/** Keeps a session unseen after focusing it failed. The `seen` mark stays, so that `next` still moves on. */
export function keepUnseen(session: Session, system: System): void {
  if (session.unseen) mark('unread', session, system);
}

/** A check that takes time passes the time of its board, so that the mark does not cover a later turn. */
export function markSeen({ key, state, since }: Session, { paths, now }: System, at = now()): void {
  setSeenMark(paths, key, { state, since, at: Math.max(at, since) });
}

export function markUnread(session: Session, system: System): void {
  mark('unread', session, system);
  clearMark(system.paths, session.key, 'seen');
}

/** The milliseconds that a time such as "15m" or "off" stands for. Throws if the time is malformed. */
export function snoozeLength(time: string | undefined): number {
  const length = time === undefined ? DEFAULT_SNOOZE_MS : parseDuration(time.replace(/^off$/i, '0'), 'm');
  if (length !== undefined) return length;
  throw wrongUsage(
    `"${time}" is not a time to snooze for`,
    'give one such as 15m, 2h or 1d (30d at most), or off',
  );
}

/** A duration of 0 ends the snooze as if it had run out, so that the time until a push begins again. */
export function snooze(session: Session, milliseconds: number, system: System): void {
  if (milliseconds > 0 || session.snoozed) mark('snoozed', session, system, system.now() + milliseconds);
}

export function clearError(session: Session, system: System): void {
  mark('cleared', session, system);
}

/** Sets the user's name for the session's project. An empty name restores the repository's own. */
export function rename(session: Session, name: string, { paths }: System): void {
  setAlias(paths, aliasKey(session), excerpt(name));
}

/** Sets the user's name for one session. An empty name removes it. */
export function renameSession({ key, processKey }: Session, given: string, { paths, now }: System): void {
  const name = excerpt(given);
  if (name) saveSessionName(paths, { key, name, processKey, at: now() });
  else removeSessionName(paths, key);
}

/** Takes ended sessions off the list of those that can be resumed. `restore` does not undo this, so it says so. */
export function forget(sessions: Session[], { paths, now }: System): { notice: string } {
  for (const { key, state } of sessions) setMark(paths, key, 'forgotten', { at: now(), state });
  return { notice: `Forgot ${countOf(sessions)}. No conversation was deleted.` };
}

export function countOf({ length }: readonly unknown[]): string {
  return length === 1 ? '1 session' : `${length} sessions`;
}
