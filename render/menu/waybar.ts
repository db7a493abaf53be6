// A Waybar module has no rows to click, so the board goes into its tooltip.
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { needsYou } from '../../core/model/session.ts';
import { groupsWithEnded } from '../ended.ts';
import { escapeMarkup } from '../markup.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { boardLines, type Line } from '../terminal/board.ts';
import { isAsking } from '../terminal/row-lines.ts';

const TOOLTIP = { columns: 80, colour: false };
const MOST_LINES = 45;

function markupOf({ text, session }: Line): string {
  return session && isAsking(session) ? `<b>${escapeMarkup(text)}</b>` : escapeMarkup(text);
}

export function renderWaybar(board: Board, config: Config): string {
  const state = board.sessions.find(({ snoozed }) => !snoozed)?.state ?? 'empty';
  const lines = boardLines(board, groupsWithEnded(board, config, 0), TOOLTIP).map(markupOf);
  const module = {
    text: escapeMarkup(menuBarText(board, config)),
    alt: state,
    tooltip: [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ['…'] : [])].join('\n'),
    class: [state, ...(board.sessions.some(needsYou) ? ['needs-you'] : [])],
  };
  return `${JSON.stringify(module)}\n`;
}
