// Draws one full screen of the live board.
import { clip, clipStart, oneLine, widthOf, wrap } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { type Translate, translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import { isEndedRow } from '../row-id.ts';
import { DIM, type Screen, styledLine } from './styled-line.ts';
import { renderList } from './watch-list.ts';
import { renderHelp, renderPeek } from './watch-pager.ts';
import { filled, type Frame, type FullScreen, type WatchView } from './watch-view.ts';

/** A key in the footer. A narrow screen drops the highest ranks first. */
type RankedHint = [rank: number, text: string];

const HINT_GAP = '  ';

/** The frame has exactly `rows` lines, none wider than the screen. */
export function renderWatch(board: Board, config: Config, view: WatchView, screen: FullScreen): Frame {
  const footerRoom = Math.floor(screen.rows / 3);
  const footerLines = footerOf(view, translator(board.language), screen, footerRoom);
  // Where only one line fits, the text that is being typed counts for more than its question.
  const footer = footerLines.slice(Math.max(0, footerLines.length - footerRoom));
  const rows = screen.rows - footer.length;
  const frame = renderBody(board, config, view, { ...screen, rows });
  return { ...frame, lines: [...filled(frame.lines, rows), ...footer] };
}

function renderBody(board: Board, config: Config, view: WatchView, screen: FullScreen): Frame {
  if (view.help) return renderHelp(view.keyHints, view.help.top, translator(board.language), screen);
  return view.peek ? renderPeek(board, config, view.peek, screen) : renderList(board, config, view, screen);
}

function footerOf(view: WatchView, say: Translate, screen: Screen, mostLines: number): string[] {
  const { message, input, filter = '' } = view;
  const { columns } = screen;
  if (input) return [clip(input.prompt, columns), typedLine('', input.text, columns)];
  if (message !== null) {
    const lines = wrap(oneLine(message).split(' '), ' ', columns);
    // The last line that has room takes all the rest, so that it ends in an ellipsis if there is more.
    return [...lines.slice(0, mostLines - 1), clip(lines.slice(mostLines - 1).join(' '), columns)].filter(
      Boolean,
    );
  }
  const hints = hintLine(hintsFor(view, say), screen);
  return view.isTypingFilter ? [hints, typedLine(`${say('filterPrompt')} `, filter, columns)] : [hints];
}

/** Only the end of a long text is shown, since that is where the typing is. */
function typedLine(prompt: string, typed: string, columns: number): string {
  // The brackets stop oneLine from trimming a space that has just been typed.
  return clipStart(`${prompt}${oneLine(`[${typed}]`).slice(1, -1)}▏`, columns);
}

function hintsFor({ help, peek, filter, isTypingFilter, selected }: WatchView, say: Translate): RankedHint[] {
  const move: RankedHint = [5, `↑↓ ${say('moveHint')}`];
  const scroll: RankedHint = [3, `↑↓ ${say('scrollHint')}`];
  const focus: RankedHint = [2, `⏎ ${say('focusHint')}`];
  const back: RankedHint = [0, `Esc ${say('backHint')}`];
  const clear: RankedHint = [1, `Esc ${say('clearFilterHint')}`];
  const keys: RankedHint = [0, `? ${say('keysHint')}`];
  const quit: RankedHint = [4, `q ${say('quitHint')}`];
  if (help) return [scroll, back, quit];
  if (peek) return [scroll, focus, back, keys, quit];
  if (isTypingFilter) return [move, [0, `⏎ ${say('applyHint')}`], clear];
  const details: RankedHint = [1, `${say('spaceKey')} ${say('detailsHint')}`];
  const onRow: RankedHint[] = isEndedRow(selected)
    ? [
        [2, `⏎ ${say('resumeHint')}`],
        [1, `d ${say('forgetHint')}`],
      ]
    : [focus, details];
  return [move, ...onRow, filter ? clear : [3, `/ ${say('filterHint')}`], keys, quit];
}

function hintLine(hints: RankedHint[], screen: Screen): string {
  const textUpTo = (highest: number): string =>
    hints.flatMap(([rank, text]) => (rank <= highest ? [text] : [])).join(HINT_GAP);
  let highest = Math.max(...hints.map(([rank]) => rank));
  while (highest > 0 && widthOf(textUpTo(highest)) > screen.columns) highest -= 1;
  return styledLine([[textUpTo(highest), DIM]], screen);
}
