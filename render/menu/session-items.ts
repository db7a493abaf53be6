// A session in a menu: a short row with its project and what it wants, and smaller lines below for the rest.
import { joined, widthOf } from '../../core/base/text.ts';
import type { Offers } from '../../core/model/offers.ts';
import { clipNote } from '../notes.ts';
import type { BoardRow } from '../rows.ts';
import { INDENT, type MenuItem } from './item.ts';

const NOTE_COLUMNS = 72;
const SHARED_LINE_COLUMNS = 88;
const NARROWEST_TITLE = 48;

/** A row names its branch only if another row has the same project. */
export function sessionItems(row: BoardRow, everyRow: BoardRow[], offers: Offers): MenuItem[] {
  const { session, symbol, wants, age, remarks } = row;
  const isAmbiguous = everyRow.some((other) => other !== row && other.name === row.name);
  const place = isAmbiguous ? row.place : row.name;
  const remarkTexts = (isMinor: boolean): string[] =>
    remarks.filter((remark) => remark.isMinor === isMinor).map(({ text }) => text);
  const facts = joined(' · ', [!isAmbiguous && row.qualifiers, row.model, ...remarkTexts(true)]);
  const offer = offers.alternateFor(session);
  return [
    {
      text: `${symbol} ${place} — ${[wants, ...remarkTexts(false)].join(' · ')}`,
      badge: age,
      command: ['focus', session.key],
      alternate: offer && { text: `${symbol} ${offer.label} ${place}`, command: offer.command },
    },
    ...noteItems(row, facts),
  ];
}

/** The facts share the title's line if there is one, so that a session takes no more lines than it must. */
function noteItems({ title, notes }: BoardRow, facts: string): MenuItem[] {
  const items = (texts: string[]): MenuItem[] => texts.map((text) => noteItem(text, NOTE_COLUMNS));
  if (!facts) return items(notes);
  // Like every note, a line of facts starts with a fixed sign.
  if (!title) return items([facts.startsWith('@') ? facts : `· ${facts}`, ...notes]);
  const room = Math.max(SHARED_LINE_COLUMNS - widthOf(facts), NARROWEST_TITLE);
  const first = noteItem(title, Math.min(room, NOTE_COLUMNS));
  return [{ ...first, text: `${first.text} · ${facts}` }, ...items(notes.slice(1))];
}

function noteItem(text: string, columns: number): MenuItem {
  const shown = clipNote(text, columns);
  return { text: INDENT + shown, style: 'note', ...(shown !== text && { tooltip: text }) };
}
