// The live board's filter: a row matches if it has every word that was typed.
import { joined } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { groupsWithEnded } from '../ended.ts';
import { type BoardRow, type RowGroup, translatorFor } from '../rows.ts';

/** Ignores case and accents. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** The rows are named before they are filtered, so that a filter does not change what a session is called. */
export function filteredGroups(board: Board, config: Config, filter = ''): RowGroup[] {
  const groups = groupsWithEnded(board, config);
  const words = folded(filter).match(/\S+/g);
  if (!words) return groups;
  const say = translatorFor(board);
  const matches = ({ session: { project, state }, place, title, wants, remarks }: BoardRow): boolean => {
    const stateWords = [wants, state, say(state), ...remarks.map(({ text }) => text)];
    const searched = folded(joined(' ', [place, project, title, ...stateWords]));
    return words.every((word) => searched.includes(word));
  };
  return groups.flatMap((group) => {
    const rows = group.rows.filter(matches);
    const foldedRows = group.folded?.rows.filter(matches) ?? [];
    // The heading of the folded rows counts them all, so those that match are listed with the others.
    return rows.length + foldedRows.length > 0
      ? [{ heading: group.heading || (group.folded?.heading ?? ''), rows: [...rows, ...foldedRows] }]
      : [];
  });
}
