// The menu's items for the sessions that have ended. A click on one resumes it.
import type { Config } from '../../core/config/settings.ts';
import type { Translate } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { Offers } from '../../core/model/offers.ts';
import { endedGroups } from '../ended.ts';
import { allRows } from '../rows.ts';
import { itemFor } from './commands.ts';
import { type MenuItem, separated } from './item.ts';
import { sessionItemsAmong } from './session-items.ts';

export function endedItems(board: Board, config: Config, offers: Offers, say: Translate): MenuItem[] {
  const groups = endedGroups(board, config);
  const itemsFor = sessionItemsAmong(allRows(groups), offers, config, say);
  const forAll = offers.forBoard.filter(({ section }) => section === 'wereOpen').map(itemFor);
  return groups.flatMap(({ heading, rows, folded }): MenuItem[] => {
    const items = (folded?.rows ?? rows).flatMap((row) => itemsFor(row, { isFolded: true }));
    if (folded) return [{ text: folded.heading, children: items }];
    // Beside live sessions they take one line, and on an empty board they are what the user has come for.
    if (board.sessions.length > 0)
      return [{ text: `${heading} (${rows.length})`, children: separated([forAll, items]) }];
    return [{ text: heading, style: 'heading' }, ...items, ...forAll];
  });
}
