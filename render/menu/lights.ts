// In the `separate` style, a session is an item of its own in SwiftBar's menu bar: a light. A click on it goes to
// the session's terminal, and a right click opens its menu.
import type { Config } from '../../core/config/settings.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { Offers } from '../../core/model/offers.ts';
import { SNOOZED_SIGN } from '../menu-bar-text.ts';
import { type BoardRow, rowsOf } from '../rows.ts';
import { itemFor } from './commands.ts';
import { type Menu, type MenuItem, type MenuTarget, separated } from './item.ts';
import { sessionItemsAmong } from './session-items.ts';
import { renderSwiftBar } from './swiftbar.ts';

/** Returns the output for the session of each of these keys. */
export function renderLights(
  keys: string[],
  board: Board,
  config: Config,
  offers: Offers,
  target: MenuTarget,
): Map<string, string> {
  const rows = rowsOf({ ...board, hidesSeconds: true }, config);
  const shown = rows.filter(({ session }) => keys.includes(session.key));
  const itemsFor = sessionItemsAmong(rows, offers, config, translator(board.language));
  return new Map(
    shown.map((row) => [row.session.key, renderSwiftBar(lightOf(row, itemsFor(row), offers), target)]),
  );
}

function lightOf({ session, symbol }: BoardRow, items: MenuItem[], offers: Offers): Menu {
  return {
    bar: { text: session.snoozed ? SNOOZED_SIGN : symbol, command: ['focus', session.key] },
    entries: separated([items, offers.forSession(session).map(itemFor)]),
  };
}
