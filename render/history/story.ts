// The words for a history, which the `history` command and the page share.
import { joined, oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../../core/language/duration.ts';
import { type Translate, translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { History, HistoryEvent, SessionHistory, Totals } from '../../core/model/history.ts';
import { sessionFromSummary } from '../../core/model/remembered-row.ts';
import { hasDialog } from '../../core/model/states.ts';
import { recapText } from '../recap.ts';
import { rowsOf } from '../rows.ts';

/** A shorter wait is only counted, since a day can have hundreds. */
const SHORTEST_TOLD_WAIT_MS = 60_000;

export interface StoryLine {
  at: number;
  text: string;
  /** The last words or the error, after the sign that a row gives them. */
  note: string | null;
}

/** What happened in one session. */
export interface Story {
  history: SessionHistory;
  place: string;
  title: string | null;
  totals: string;
  lines: StoryLine[];
}

export function totalsText({ workedMs, waitedMs }: Totals, say: Translate): string {
  return say('totals', shortDuration(workedMs, say), shortDuration(waitedMs, say));
}

function eventLine(event: HistoryEvent, config: Config, say: Translate): StoryLine {
  const { at } = event;
  if (event.type === 'ended') return { at, text: say(event.wasOpen ? 'wasCutOff' : 'hasEnded'), note: null };
  const { type, reason, recap, message } = event;
  const outcome = type === 'failed' ? joined(': ', [say('error'), reason && say(reason)]) : say('done');
  const note =
    message && !config.HIDE_DETAILS ? oneLine(`${type === 'failed' ? '!' : '»'} ${message}`) : null;
  return { at, text: joined(': ', [outcome, recap && recapText(recap, say)]), note };
}

function linesOf({ spans, events }: SessionHistory, config: Config, say: Translate): StoryLine[] {
  const waits = spans
    .filter(({ state, from, to }) => hasDialog(state) && to - from >= SHORTEST_TOLD_WAIT_MS)
    .map(({ state, reason, from, to }) => ({
      at: from,
      text: `${say(reason ?? state)} · ${say('waitedFor', shortDuration(to - from, say))}`,
      note: null,
    }));
  return [...waits, ...events.map((event) => eventLine(event, config, say))].sort((a, b) => a.at - b.at);
}

export function storiesOf({ sessions }: History, board: Board, config: Config): Story[] {
  const say = translator(board.language);
  const rows = rowsOf(
    { ...board, sessions: sessions.map(({ session }) => sessionFromSummary(session)) },
    config,
  );
  return sessions.map((history, index) => ({
    history,
    place: rows[index]?.place ?? '',
    title: rows[index]?.title ?? null,
    totals: totalsText(history, say),
    lines: linesOf(history, config, say),
  }));
}
