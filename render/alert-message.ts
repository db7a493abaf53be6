// An alert as JSON, for a push and for the user's own program.
import { joined } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { translator } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import type { Session } from '../core/model/session.ts';
import { identityFields } from './json.ts';
import { alertNotification } from './notification.ts';

/** Scripts rely on these fields: add to them, but never rename or remove one. See docs/alerts.md. */
export interface AlertMessage {
  version: 1;
  title: string;
  message: string;
  /** How many sessions the alert is about, which may be more than it lists. It is 0 for a test. */
  count: number;
  sessions: object[];
}

/** ntfy refuses a larger body than these make. */
const MOST_LISTED = 10;

export function alertMessage(sessions: Session[], board: Board, config: Config): AlertMessage {
  const { title, body, lines = [body] } = alertNotification(sessions, board, config);
  const unlisted = lines.length - MOST_LISTED;
  const message = joined('\n', [
    ...lines.slice(0, MOST_LISTED),
    unlisted > 0 && translator(board.language)('more', unlisted),
  ]);
  const listed = sessions.slice(0, MOST_LISTED).map((session) => {
    const details = { title: session.title, detail: session.detail, message: session.message };
    return { ...identityFields(session), ...(!config.HIDE_DETAILS && details) };
  });
  return { version: 1, title, message, count: sessions.length, sessions: listed };
}

export function testMessage({ language }: Board): AlertMessage {
  return {
    version: 1,
    title: 'claudebar',
    message: translator(language)('testAlert'),
    count: 0,
    sessions: [],
  };
}
