// Claude Code's status line. Line one says what this session is doing and which others need the user. Line
// two has the folder, branch, model, context and usage.
import { clip, clipMiddle, oneLine, widthOf, wrap } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../../core/language/duration.ts';
import { type Translate, translator } from '../../core/language/languages.ts';
import type { Board, Meter } from '../../core/model/board.ts';
import type { Activity } from '../../core/model/recap.ts';
import { needsYou, type ObservedSession, type Session } from '../../core/model/session.ts';
import type { StatusLineFigures } from '../../core/store/statusline-figures.ts';
import { wereOpenText } from '../ended.ts';
import { failureText, filesText, quietText, recapText, tasksText, wakeUpText } from '../recap.ts';
import { AMBER_FROM, RED_FROM } from '../levels.ts';
import { shortName } from '../rows.ts';
import { DIM, type Screen, type Span, styledLine } from './styled-line.ts';
import { faceOf, type Mood } from './faces.ts';
import { statusLineNames } from './statusline-names.ts';

export interface StatusLineData {
  /** The session that the status line belongs to. */
  own: ObservedSession | undefined;
  activity: Activity | undefined;
  folder: string | null;
  branch: string | null;
  modelLabel: string | null;
  figures: StatusLineFigures;
  limits: Meter[];
}

/** A piece of a line. A long line drops its highest ranks first. Rank 0 is never dropped, only cut. */
type Part = [rank: number, text: string | false | null | undefined, style?: string];

const ASCII_BELOW_COLUMNS = 56;
const THINKING_AFTER_MS = 20_000;
const SHOW_FINISHED_FOR_MS = 10 * 60_000;
const SHOW_TREND_FOR_MS = 2 * 60_000;
const WIDE_FROM_COLUMNS = 130;
const MOST_NAMED = 2;
const SEPARATOR = ' · ';

export function renderStatusLine(data: StatusLineData, board: Board, config: Config, screen: Screen): string {
  const say = translator(board.language);
  const { mood, parts } = ownSessionParts(data, board.now, config, say);
  const face = faceOf(mood, board.now, screen.columns < ASCII_BELOW_COLUMNS);
  const own = parts.map(([rank, text]): Part => [rank, text, face.colour]);
  const others = otherSessionParts(
    board.sessions.filter(({ key }) => key !== data.own?.key),
    board.now,
    ({ key }) => `"${statusLineNames(board.sessions, config).get(key)}"`,
    screen,
    say,
  );
  const lines = [
    fitLine([[`${face.text} `, face.colour]], [...own, ...others, [7, wereOpenText(board), DIM]], screen),
    fitLine([], secondLineParts(data, board.now, screen, say), screen),
    ...bridgeWarning(board, screen),
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

/** Inside a sandbox, the status line is the only surface that the user sees without asking for it. */
function bridgeWarning({ problems }: Board, screen: Screen): string[] {
  return problems
    .filter(({ kind }) => kind === 'noBridge')
    .flatMap(({ what, remedy }) => wrap(`claudebar: ${what}. ${remedy}.`.split(' '), ' ', screen.columns))
    .map((line) => styledLine([[line, '33']], screen));
}

function fitLine(lead: Span[], parts: Part[], screen: Screen): string {
  const kept = parts.flatMap(([rank, text, style]) => (text ? [{ rank, text: oneLine(text), style }] : []));
  const excess = (): number =>
    widthOf(lead.map(([text]) => text).join('') + kept.map(({ text }) => text).join(SEPARATOR)) -
    screen.columns;
  while (excess() > 0) {
    const highestRank = Math.max(...kept.map(({ rank }) => rank));
    if (highestRank <= 0) break;
    const dropped = kept.findLastIndex(({ rank }) => rank === highestRank);
    kept.splice(dropped, 1);
  }
  // Another session's request is at the end of the line, so the first part is cut to keep it in view.
  if (kept[0] && kept.length > 1 && excess() > 0)
    kept[0].text = clip(kept[0].text, Math.max(8, widthOf(kept[0].text) - excess()));
  const spans = kept.flatMap(({ text, style }, index): Span[] => [
    [index > 0 ? SEPARATOR : '', DIM],
    [text, style],
  ]);
  return styledLine([...lead, ...spans], screen);
}

function ownSessionParts(
  { own, activity }: StatusLineData,
  now: number,
  config: Config,
  say: Translate,
): { mood: Mood; parts: Part[] } {
  if (!own) return { mood: 'idle', parts: [[0, say('ready')]] };
  const { state, reason, detail, recap, backgroundShell } = own;
  if (state === 'working') return workingParts(own, activity, now, config, say);
  if (state !== 'ready') {
    const shown = !config.HIDE_DETAILS && detail && clipMiddle(detail, 80);
    return {
      mood: state === 'error' ? 'failed' : 'waiting',
      parts: [
        [0, say(reason ?? state)],
        [2, shown],
      ],
    };
  }
  const summary = recap && recapText(recap, say);
  const parts: Part[] = [
    [0, own.asksYou && say('asksYou')],
    [0, summary || (!own.asksYou && say('ready'))],
    [1, wakeUpText(own, now, say)],
    [5, backgroundShell && say('backgroundShell')],
  ];
  if (own.asksYou) return { mood: 'waiting', parts };
  if (!recap || !summary) return { mood: 'idle', parts };
  if (failureText(recap, say)) return { mood: 'failed', parts };
  // A turn that was interrupted with Esc is ready with no `reason`, and does not count as a success.
  const isSuccess = reason === 'done' && Object.values(recap.checks).every((outcome) => outcome === 'passed');
  return { mood: !isSuccess ? 'idle' : recap.recovered.length > 0 ? 'recovered' : 'done', parts };
}

function workingParts(
  own: ObservedSession,
  activity: Activity | undefined,
  now: number,
  config: Config,
  say: Translate,
): { mood: Mood; parts: Part[] } {
  const { doing, runningSubagents = 0, lastAt = 0 } = activity ?? {};
  const startedAt = activity?.hasEnded ? null : activity?.startedAt;
  const silence = now - Math.max(lastAt, own.since);
  const subject = config.HIDE_DETAILS ? '…' : clipMiddle(doing?.subject ?? '', 32);
  const action =
    (runningSubagents > 0 && say(runningSubagents > 1 ? 'agents' : 'delegating', runningSubagents)) ||
    (doing && say(doing.verb, subject)) ||
    (silence > THINKING_AFTER_MS ? say('thinking', shortDuration(silence, say)) : say('working'));
  const quiet = quietText(own, now, say);
  return {
    mood: quiet ? 'stalled' : runningSubagents > 0 ? 'agents' : 'working',
    parts: [
      [0, quiet || action],
      [2, quiet && (doing || runningSubagents > 0) && action],
      [4, own.recap && filesText(own.recap, say)],
      [3, own.recap && failureText(own.recap, say)],
      [3, tasksText(own, say)],
      [2, shortDuration(now - Math.min(startedAt ?? own.since, own.since), say)],
      [5, own.isSlow && say('slow')],
    ],
  };
}

function otherSessionParts(
  sessions: Session[],
  now: number,
  nameOf: (session: Session) => string,
  { columns }: Screen,
  say: Translate,
): Part[] {
  const unsnoozed = sessions.filter(({ snoozed }) => !snoozed);
  const needy = unsnoozed.filter((session) => needsYou(session) && !session.escalated);
  const finished = unsnoozed.filter(
    ({ unseen, since, escalated, asksYou }) =>
      escalated || (unseen && (asksYou || now - since < SHOW_FINISHED_FOR_MS)),
  );
  const stalled = unsnoozed.filter(({ quietFrom }) => quietFrom !== null).slice(0, 1);
  const named = needy.slice(0, columns < WIDE_FROM_COLUMNS ? 1 : MOST_NAMED);
  const busy = unsnoozed.filter(
    (session) => session.state === 'working' && !stalled.includes(session),
  ).length;
  return [
    ...named.map((session): Part => {
      const { state, reason } = session;
      return [
        0,
        `${nameOf(session)}${state === 'error' ? ':' : ''} ${say(reason ?? state)}`,
        state === 'waiting' ? '1;33' : '1;31',
      ];
    }),
    [1, needy.length > named.length && say('othersNeedYou', needy.length - named.length), '1;31'],
    ...stalled.map((session): Part => [5, `${nameOf(session)} ${quietText(session, now, say)}`, '35']),
    ...finished
      .toSorted((a, b) => Number(a.asksYou) - Number(b.asksYou))
      .slice(-MOST_NAMED)
      .reverse()
      .map((session, index): Part => {
        const failure = session.recap && failureText(session.recap, say);
        const rank = 4 + index * 2;
        if (session.asksYou) return [rank - 2, `${nameOf(session)} ${say('asksYou')}`, '33'];
        return failure
          ? [rank, `${nameOf(session)}: ${failure}`, '31']
          : [rank, say('hasFinished', nameOf(session)), '32'];
      }),
    [6, busy > 0 && say('othersBusy', busy), DIM],
  ];
}

function secondLineParts(
  { folder, branch, modelLabel, figures, limits }: StatusLineData,
  now: number,
  { columns }: Screen,
  say: Translate,
): Part[] {
  const { effort, fast, contextPercent: context, trend } = figures;
  const colourOf = (percent: number): string =>
    percent >= RED_FROM ? '31' : percent >= AMBER_FROM ? '33' : DIM;
  const arrow = trend?.change && now - trend.at < SHOW_TREND_FOR_MS ? (trend.change > 0 ? ' ↑' : ' ↓') : '';
  const isShort = folder !== null && widthOf(folder) <= Math.min(40, columns / 4);
  const windows = limits
    .filter(({ resetsAt }) => resetsAt === null || resetsAt > now)
    .map(({ windowMinutes, percent, resetsAt }, index): Part => {
      const countdown = resetsAt === null ? '' : ` (${shortDuration(resetsAt - now, say)})`;
      const text = `${shortDuration(windowMinutes * 60_000, say)} ${Math.floor(percent)}%${countdown}`;
      return [percent >= AMBER_FROM ? 1 : 3 + index * 2, text, colourOf(percent)];
    });
  return [
    [2, folder && (isShort ? folder : shortName(folder.slice(folder.lastIndexOf('/') + 1))), DIM],
    [4, branch && shortName(branch), DIM],
    [
      3,
      [modelLabel && shortName(modelLabel), effort && shortName(effort), fast && say('fast')]
        .filter(Boolean)
        .join(' '),
      DIM,
    ],
    [0, context !== undefined && say('shortContext', Math.floor(context)) + arrow, colourOf(context ?? 0)],
    ...windows,
  ];
}
