// The output of `claudebar history`.
import { isSameDay } from 'date-fns/isSameDay';
import { lightFormat } from 'date-fns/lightFormat';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../../core/language/duration.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { History } from '../../core/model/history.ts';
import { BOLD, DIM, type Screen, type Span, styledLine } from '../terminal/styled-line.ts';
import { storiesOf, type Story, totalsText } from './story.ts';

const INDENT = '   ';

export function renderHistory(history: History, board: Board, config: Config, screen: Screen): string {
  const say = translator(board.language);
  const line = (...spans: Span[]): string => `${styledLine(spans, screen)}\n`;
  const clock = (at: number, day = history.to): string =>
    lightFormat(at, isSameDay(at, day) ? 'HH:mm' : 'MM-dd HH:mm');

  function storyText({ place, title, totals, lines }: Story): string {
    const heading = line([place, BOLD], [` — ${totals}`]) + (title ? line([INDENT + title]) : '');
    const events = lines.map(({ at, text, note }) => {
      const time = `${INDENT}${clock(at)}  `;
      return line([time, DIM], [text]) + (note ? line([' '.repeat(time.length) + note]) : '');
    });
    return heading + events.join('');
  }

  const summary = line([`${say('historySince', clock(history.from))}: ${totalsText(history, say)}`]);
  const gaps = history.gaps.map(({ from, to }) =>
    line([
      `${clock(from)} – ${clock(to, from)}  ${say('notObserved')} (${shortDuration(to - from, say)})`,
      DIM,
    ]),
  );
  const stories = storiesOf(history, board, config).map(storyText);
  return [summary + gaps.join(''), ...(stories.length > 0 ? stories : [line([say('nothingHappened')])])].join(
    '\n',
  );
}
