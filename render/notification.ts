import { clip, joined } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { translator } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';
import { fitNames } from './names.ts';
import { clipNote } from './notes.ts';
import { type BoardRow, rowsOf } from './rows.ts';

export interface Notification {
  title: string;
  body: string;
  /** For several sessions, the line of each. The body has only as many as fit. */
  lines?: string[];
  /** What a click on the notification does: the label for a button, and arguments for the launcher. */
  action?: { label: string; command: string[] };
}

const BODY_COLUMNS = 200;
const NAME_COLUMNS = 48;
/** A banner shows only its first few lines, and the end of a command has to be among them. */
const NOTE_COLUMNS = 100;

function headlineOf({ wants, failure }: BoardRow): string {
  return failure ? `${wants}, ${failure}` : wants;
}

/** The notification for one session says what it needs. Several sessions share one summary. */
export function alertNotification(sessions: Session[], board: Board, config: Config): Notification {
  const say = translator(board.language);
  const everyRow = rowsOf(board, config);
  const names = fitNames(everyRow.map((row) => ({ ...row, columns: NAME_COLUMNS })));
  const nameOf = ({ symbol, session }: BoardRow): string => `${symbol} ${names.get(session.key)}`;
  const rows = everyRow.filter(({ session }) => sessions.includes(session));
  const [only] = rows;
  const label = say('show');
  if (only && rows.length === 1) {
    const notes = [...only.details, only.recap, only.title].map(
      (note) => note && clipNote(note, NOTE_COLUMNS),
    );
    const body = joined(' · ', [headlineOf(only), ...notes]);
    return {
      title: nameOf(only),
      body: clip(body, BODY_COLUMNS),
      action: { label, command: ['focus', only.session.key] },
    };
  }
  const lines = rows.map((row) => `${nameOf(row)}: ${headlineOf(row)}`);
  return {
    title: say(sessions.some(needsYou) ? 'severalNeedYou' : 'severalFinished', rows.length),
    body: clip(lines.join(' · '), BODY_COLUMNS),
    lines,
    action: { label, command: ['next'] },
  };
}
