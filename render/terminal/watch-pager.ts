// The live board's two screens of scrolling text: the peek at one session, and the list of keys.
import { widthOf } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Word } from '../../core/language/en.ts';
import { type Translate, translator } from '../../core/language/languages.ts';
import { isAnswerable } from '../../core/model/answer.ts';
import type { Board } from '../../core/model/board.ts';
import type { KeyHint } from '../../core/model/offers.ts';
import { hasFullText } from '../full-text.ts';
import { rowsOf } from '../rows.ts';
import { answerBar } from './answer-bar.ts';
import { fullTextLines } from './full-text.ts';
import { rowHeadline } from './row-lines.ts';
import { BOLD, DIM, type Span, styledLine } from './styled-line.ts';
import { filled, type Frame, type FullScreen, type PeekView, SIGN_STYLE } from './watch-view.ts';

const COLUMN_GAP = 4;
const NOTICE_STYLE = '1;33';
/** A lower screen has no room for the peek's title. */
const ROOMY_FROM_ROWS = 12;

/** The heading stays in place. If the text does not fit, the last line says which part of it is in view. */
function paged(
  heading: string[],
  text: string[],
  wantedTop: number,
  say: Translate,
  screen: FullScreen,
): Frame {
  const roomForAll = screen.rows - heading.length;
  const hasPosition = text.length > roomForAll && roomForAll > 1;
  const room = Math.max(1, hasPosition ? roomForAll - 1 : roomForAll);
  const top = Math.max(0, Math.min(wantedTop, text.length - room));
  const arrows = `${top > 0 ? '↑' : ' '}${top + room < text.length ? '↓' : ' '}`;
  const position = styledLine(
    [[`${arrows} ${say('linesShown', top + 1, top + room, text.length)}`, SIGN_STYLE]],
    screen,
  );
  return {
    lines: [...heading, ...filled(text.slice(top), room), ...(hasPosition ? [position] : [])],
    numbered: [],
    top,
    pageLines: room,
  };
}

export function renderPeek(board: Board, config: Config, peek: PeekView, screen: FullScreen): Frame {
  const say = translator(board.language);
  const rows = rowsOf(board, config);
  const row = rows.find(({ session }) => session.key === peek.key);
  if (!row) return paged([], [styledLine([[say('sessionLeft'), DIM]], screen)], 0, say, screen);
  const title = row.title ? [styledLine([[`   ${row.title}`]], screen)] : [];
  const { session } = row;
  const word = noticeOn(peek, hasFullText(session, config));
  const notice = word ? [styledLine([[say(word), peek.answeredId ? DIM : NOTICE_STYLE]], screen)] : [];
  const belowHeadline = screen.rows >= ROOMY_FROM_ROWS ? [...title, ...notice, ''] : notice;
  const heading = [rowHeadline(row, rows, screen), ...belowHeadline];
  const text = fullTextLines(session, board, config, screen);

  // The text gets the same room before and after all of it has been shown, so that no line is hidden by that.
  const barWith = (hasShownAll: boolean): string[] =>
    answerBar(session, { ...peek, hasShownAll }, say, screen);
  const barRows = Math.min(
    Math.max(barWith(true).length, barWith(false).length),
    Math.floor(screen.rows / 2),
  );
  const textRows = screen.rows - barRows;
  const frame = paged(heading, text, peek.top, say, { ...screen, rows: textRows });
  const { linesShown: before = 0 } = peek;
  const showsMore = isAnswerable(session.answering) && textRows > heading.length && frame.top <= before;
  const linesShown = showsMore ? Math.max(before, frame.top + frame.pageLines) : before;
  // The text can grow, as when a rule comes to be offered.
  const hasShownAll = linesShown >= text.length;
  const lines = [...filled(frame.lines, textRows), ...filled(barWith(hasShownAll), barRows)];
  return { ...frame, lines, progress: { linesShown, hasShownAll } };
}

function noticeOn({ answeredId, isNext, hasChanged }: PeekView, hasText: boolean): Word | undefined {
  if (answeredId) return 'noNextRequest';
  if (isNext) return 'nextRequest';
  if (!hasChanged) return undefined;
  return hasText ? 'textReplaced' : 'textGone';
}

function allKeys(actionHints: KeyHint[], say: Translate): KeyHint[] {
  return [
    { key: '↑↓ k j', label: say('moveHint') },
    { key: 'PgUp PgDn', label: say('pageHint') },
    { key: 'Home End', label: say('endsHint') },
    { key: '1–9', label: say('jumpHint') },
    { key: say('spaceKey'), label: say('detailsHint') },
    { key: '/', label: say('filterHint') },
    { key: 'c', label: say('compactHint') },
    { key: 'Esc', label: say('backHint') },
    { key: '?', label: say('keysHint') },
    { key: 'q', label: say('quitHint') },
    ...actionHints,
  ];
}

/** The keys are in two columns if there is room: the board's own, and then the actions'. */
export function renderHelp(actionHints: KeyHint[], top: number, say: Translate, screen: FullScreen): Frame {
  const hints = allKeys(actionHints, say);
  const half = Math.ceil(hints.length / 2);
  const [left, right] = [cellsOf(hints.slice(0, half)), cellsOf(hints.slice(half))];
  const leftWidth = Math.max(...left.map(widthOfCell)) + COLUMN_GAP;
  const fitsSideBySide = leftWidth + Math.max(...right.map(widthOfCell)) <= screen.columns;
  const lines = fitsSideBySide
    ? left.map((cell, index): Span[] => [
        ...cell,
        [' '.repeat(leftWidth - widthOfCell(cell))],
        ...(right[index] ?? []),
      ])
    : cellsOf(hints);
  const heading = [styledLine([[say('keys'), DIM]], screen)];
  return paged(
    heading,
    lines.map((spans) => styledLine(spans, screen)),
    top,
    say,
    screen,
  );
}

function cellsOf(hints: KeyHint[]): Span[][] {
  const widest = Math.max(...hints.map(({ key }) => widthOf(key)));
  return hints.map(({ key, label }) => [[key, BOLD], [' '.repeat(widest - widthOf(key) + 2) + label]]);
}

function widthOfCell(cell: Span[]): number {
  return widthOf(cell.map(([text]) => text).join(''));
}
