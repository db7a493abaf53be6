import { clip } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { translator } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';
import { clipNote } from './notes.ts';
import { type BoardRow, rowsOf } from './rows.ts';

export interface Notification {
  title: string;
  body: string;
  /** What a click on the notification does: the label for a button, and arguments for the launcher. */
  action?: { label: string; command: string[] };
}

const BODY_COLUMNS = 200;
/** A banner shows only its first few lines, and the end of a command has to be among them. */
const NOTE_COLUMNS = 100;

function headlineOf({ wants, failure }: BoardRow): string {
  return failure ? `${wants}, ${failure}` : wants;
}

/** The notification for one session says what it needs. Several sessions share one summary. */
export function alertNotification(sessions: Session[], board: Board, config: Config): Notification {
  const say = translator(board.language);
  const rows = rowsOf(board, config).filter(({ session }) => sessions.includes(session));
  const [only] = rows;
  const label = say('show');
  if (only && rows.length === 1) {
    const notes = only.notes.map((note) => clipNote(note, NOTE_COLUMNS));
    const body = [headlineOf(only), ...notes.reverse()].join(' · ');
    return {
      title: `${only.symbol} ${only.place}`,
      body: clip(body, BODY_COLUMNS),
      action: { label, command: ['focus', only.session.key] },
    };
  }
  const body = rows.map((row) => `${row.symbol} ${row.place}: ${headlineOf(row)}`).join(' · ');
  return {
    title: say(sessions.some(needsYou) ? 'severalNeedYou' : 'severalFinished', rows.length),
    body: clip(body, BODY_COLUMNS),
    action: { label, command: ['next'] },
  };
}
