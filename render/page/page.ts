import { hoursToMilliseconds } from 'date-fns/hoursToMilliseconds';
import { oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { type Board, needsYou, type Session } from '../../core/model/session.ts';
import { shortDuration } from '../duration.ts';
import { meterRows } from '../meters.ts';
import { type BoardRow, groupsOf, hintsOf } from '../rows.ts';
import { type Translate, translator } from '../words.ts';
import type { Action, GroupView, PageView, RowView, Verb } from './view.ts';

function offered(...candidates: [isOffered: boolean, verb: Verb, label: string][]): Action[] {
  return candidates.filter(([isOffered]) => isOffered).map(([, verb, label]) => ({ verb, label }));
}

function rowView({ session, place, status, model, notes }: BoardRow, say: Translate): RowView {
  const { key, state, alias, project, unseen, snoozed } = session;
  return {
    key,
    state,
    name: oneLine(alias ?? project),
    place,
    notes,
    status: model ? `${status} · ${model}` : status,
    isMuted: snoozed || (state === 'ready' && !unseen),
    actions: offered(
      [state === 'error', 'clear-errors', say('clearErrors')],
      [state === 'ready' && !unseen, 'unread', say('markUnread')],
      [!snoozed, 'snooze', say('snooze', shortDuration(hoursToMilliseconds(1), say))],
      [snoozed, 'wake', say('wake')],
      [true, 'rename', say('rename')],
      [true, 'dismiss', say('dismiss')],
    ),
  };
}

function aggregate(sessions: Session[], say: Translate): Pick<PageView, 'light' | 'summary'> {
  const awake = sessions.filter(({ snoozed }) => !snoozed);
  const needy = awake.filter(needsYou);
  const working = awake.filter(({ state }) => state === 'working');
  const ready = awake.filter((session) => session.state === 'ready' && !needsYou(session));
  const counts = [
    needy.length > 0 && say(needy.length === 1 ? 'oneNeedy' : 'countNeedy', needy.length),
    ready.length > 0 && say('countReady', ready.length),
    working.length > 0 && say('countWorking', working.length),
  ];
  const first = needy[0] ?? ready.find(({ unseen }) => unseen) ?? working[0] ?? ready[0];
  return { light: first?.state ?? 'none', summary: counts.filter(Boolean).join(' · ') || 'claudebar' };
}

export function pageView(board: Board, config: Config): PageView {
  const { sessions, meters, problems, dismissed, language } = board;
  const say = translator(language);
  const groups = groupsOf(board, config).flatMap(({ heading, rows, folded }): GroupView[] => [
    { id: heading, heading, isFolded: false, rows: rows.map((row) => rowView(row, say)) },
    ...(folded
      ? [
          {
            id: `${heading} folded`,
            heading: folded.heading,
            isFolded: true,
            rows: folded.rows.map((row) => rowView(row, say)),
          },
        ]
      : []),
  ]);
  // The terminal board's keys, but for the last two: a new session and quitting.
  const boardKeys = say('watchKeys').split(',').slice(0, -2);
  return {
    language,
    ...aggregate(sessions, say),
    groups,
    hints: hintsOf(board),
    meters: meterRows(board).map(({ level, text }, index) => ({
      level,
      text,
      percent: meters[index]?.percent ?? 0,
    })),
    problems: problems.map(({ what, remedy }) => oneLine(`${what}. ${remedy}.`)),
    actions: offered([dismissed > 0, 'restore', say('restore', dismissed)]),
    words: {
      compact: say('compact'),
      appearance: say('appearance'),
      popOut: say('popOut'),
      poppedOut: say('poppedOut'),
      lost: say('lost'),
      refused: say('refused'),
      viewOnly: say('viewOnly'),
      renamePrompt: say('renamePrompt'),
      keys: [...boardKeys, say('pageKeys')].join(','),
      viewerKeys: [boardKeys[0], say('pageKeys')].join(','),
    },
  };
}
