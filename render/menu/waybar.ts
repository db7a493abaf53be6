// A Waybar module has no rows to click, so the board goes into its tooltip.
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { needsYou } from '../../core/model/session.ts';
import { escapeMarkup } from '../markup.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { boardLines } from '../terminal/board.ts';

const TOOLTIP = { columns: 80, colour: false, keys: false };
const MOST_LINES = 45;

export function renderWaybar(board: Board, config: Config): string {
  const state = board.sessions.find(({ snoozed }) => !snoozed)?.state ?? 'empty';
  const lines = boardLines(board, config, TOOLTIP).map(({ text }) => text);
  const module = {
    text: escapeMarkup(menuBarText(board, config)),
    alt: state,
    tooltip: escapeMarkup(
      [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ['…'] : [])].join('\n'),
    ),
    class: [state, ...(board.sessions.some(needsYou) ? ['needs-you'] : [])],
  };
  return `${JSON.stringify(module)}\n`;
}
