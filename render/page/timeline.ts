// Turns one day's history into the page's timeline.
import { isSameDay } from 'date-fns/isSameDay';
import { lightFormat } from 'date-fns/lightFormat';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../../core/language/duration.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { History } from '../../core/model/history.ts';
import { type Period, within } from '../../core/model/periods.ts';
import { STATES } from '../../core/model/states.ts';
import { storiesOf, totalsText } from '../history/story.ts';
import type { BarView, TimelineView } from './timeline-view.ts';

const MINUTE_MS = 60_000;
const TICK_STEPS_IN_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360];
const MOST_TICKS = 5;

function clock(at: number): string {
  return lightFormat(at, 'HH:mm');
}

/** The axis leaves out the hours before anything happened, and begins at a round time. */
function axisOf({ from, to, sessions }: History): Period & { step: number } {
  const times = sessions.flatMap(({ spans, events }) => [
    spans.find(({ state }) => state !== 'ready')?.from ?? to,
    events[0]?.at ?? to,
  ]);
  const first = Math.min(to - MINUTE_MS, ...times);
  const minutes = TICK_STEPS_IN_MINUTES.find((step) => to - first <= step * MINUTE_MS * MOST_TICKS) ?? 360;
  const step = minutes * MINUTE_MS;
  return { from: Math.max(from, first - ((first - from) % step)), to, step };
}

export function timelineView(
  history: History,
  hasEarlier: boolean,
  board: Board,
  config: Config,
): TimelineView {
  const say = translator(board.language);
  const axis = axisOf(history);
  const percentAt = (time: number): number => (100 * (time - axis.from)) / (axis.to - axis.from);
  const barsOf = (period: Period, state: string, words: string): BarView[] =>
    within(period, axis).map(({ from, to }) => ({
      state,
      left: percentAt(from),
      width: percentAt(to) - percentAt(from),
      label: `${clock(from)} – ${clock(to)} · ${words} · ${shortDuration(to - from, say)}`,
    }));
  const lanes = storiesOf(history, board, config).map(
    ({ history: { session, spans }, place, title, totals, lines }) => ({
      key: session.key,
      place,
      title: title ?? '',
      totals,
      bars: spans.flatMap((span) => barsOf(span, span.state, say(span.reason ?? span.state))),
      lines: lines.map(({ at, text, note }) => ({ time: clock(at), text, note: note ?? '' })),
    }),
  );
  const tickCount = Math.ceil((axis.to - axis.from) / axis.step);
  const isToday = isSameDay(history.from, board.now);
  return {
    day: isToday ? say('today') : lightFormat(history.from, 'yyyy-MM-dd'),
    totals: totalsText(history, say),
    remark: lanes.length > 0 ? '' : say(config.BOARD_HISTORY_DAYS === 0 ? 'historyOff' : 'nothingHappened'),
    ticks: Array.from({ length: tickCount }, (_, index) => axis.from + index * axis.step).map((time) => ({
      left: percentAt(time),
      label: clock(time),
    })),
    lanes,
    gaps: history.gaps.flatMap((gap) => barsOf(gap, 'gap', say('notObserved'))),
    legend: [
      ...STATES.map((state) => ({ state, label: say(state) })),
      { state: 'gap', label: say('notObserved') },
    ],
    earlier: hasEarlier ? say('earlierDay') : null,
    later: isToday ? null : say('laterDay'),
  };
}
