import type { Summary } from './known-session.ts';
import { blankRow } from './row.ts';
import type { Session } from './session.ts';

/** A remembered session in the shape of a live one, so that it is named and drawn in the same way. */
export function sessionFromSummary(summary: Summary, blank = blankRow()): Session {
  const { state, root, message } = summary;
  return {
    ...blank,
    ...summary,
    cwd: root,
    detail: state === 'error' ? message : null,
    message: state === 'error' ? null : message,
    rule: 'It is the state in which the session was last seen.',
    alias: null,
    unseen: false,
    unseenSince: null,
    escalated: false,
    seenAt: null,
    snoozeEnd: null,
    snoozed: false,
  };
}
