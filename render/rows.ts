// What the board says about its sessions, before any surface decides how it looks.
import { hoursToMilliseconds } from 'date-fns/hoursToMilliseconds';
import { clip, oneLine } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { shortDuration } from '../core/language/duration.ts';
import { translator } from '../core/language/languages.ts';
import { type Board, overflowOf } from '../core/model/board.ts';
import { isRemote, LOCAL, machineOf } from '../core/model/origin.ts';
import { needsYou, type Session } from '../core/model/session.ts';
import type { State } from '../core/model/states.ts';
import { failureText, quietText, recapText, tasksText } from './recap.ts';
import { THEMES } from './themes.ts';

export interface BoardRow {
  session: Session;
  symbol: string;
  /** `repo @ branch`. */
  place: string;
  wants: string;
  /** What it wants, for how long, and any badges. */
  status: string;
  model: string | null;
  /** The title, then the command, question, error or recap. Each begins with a sign of ours. */
  notes: string[];
}

export interface RowGroup {
  heading: string;
  rows: BoardRow[];
  folded?: { heading: string; rows: BoardRow[] };
}

/** For any percentage of something that runs out. */
export const AMBER_FROM = 70;
export const RED_FROM = 90;

const NAME_COLUMNS = 32;
const DETAIL_SIGNS: Partial<Record<State, string>> = { permission: '$', waiting: '?', error: '!' };

export function shortName(text: string): string {
  return clip(oneLine(text), NAME_COLUMNS);
}

/** "Opus 4.5" for claude-opus-4-5-20251101. Other makers' ids are short enough as they are. */
export function modelName(id: string): string {
  const [, family, major, minor] = /claude-([a-z]+)-(\d+)(?:-(\d\d?)\b)?/.exec(id) ?? [];
  if (!family) return shortName(id.slice(id.lastIndexOf('/') + 1));
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${minor ? `${major}.${minor}` : major}`;
}

export function rowsOf({ sessions, now, language }: Board, config: Config): BoardRow[] {
  const say = translator(language);
  const withProfiles = new Set(sessions.filter(({ profile }) => profile !== null).map(({ agent }) => agent));
  const hasSeveralAgents = sessions.some(({ agent }) => agent !== sessions[0]?.agent);
  return sessions.map((session) => {
    const { agent, state, reason, project, alias, branch, profile, snoozeEnd, model, contextPercent } =
      session;
    const wants = say(reason ?? state);
    const recap = state === 'ready' ? session.recap : null;
    const [summary, failure] = recap ? [recapText(recap, say), failureText(recap, say)] : [];
    const labels = [
      hasSeveralAgents && agent,
      withProfiles.has(agent) && session.origin === LOCAL && shortName(profile ?? say('defaultProfile')),
    ];
    const place = [
      session.origin !== LOCAL &&
        `${isRemote(session.origin) ? '💻' : '📦'} ${shortName(machineOf(session.origin))} ·`,
      shortName(alias ?? project),
      branch && `@ ${shortName(branch)}`,
      labels.some(Boolean) && `[${labels.filter(Boolean).join(' ')}]`,
    ];
    const status = [
      wants,
      shortDuration(now - session.since, say),
      ...(state === 'working'
        ? [tasksText(session, say), quietText(session, now, say), session.isSlow && say('slow')]
        : []),
      failure && `✗ ${failure}`,
      session.unseen && say('unseen'),
      session.snoozed && say('snoozedFor', shortDuration((snoozeEnd ?? now) - now, say)),
      session.background && say('background'),
      session.backgroundShell && say('backgroundShell'),
      session.hidden && say(session.hidden),
      contextPercent !== null && contextPercent >= AMBER_FROM && say('context', contextPercent),
    ];
    return {
      session,
      symbol: THEMES[config.BAR_THEME][state],
      place: place.filter(Boolean).join(' '),
      wants,
      status: status.filter(Boolean).join(' · '),
      // A report's label serves as both.
      model: model && model !== project ? modelName(model) : null,
      notes: [
        ...(config.HIDE_DETAILS ? [] : notesOf(session)),
        ...(summary && summary !== failure ? [`= ${summary}`] : []),
      ],
    };
  });
}

function notesOf({ state, title, prompt, detail }: Session): string[] {
  const notes = [
    title ? `↳ ${title}` : prompt && `❯ ${prompt}`,
    detail && `${DETAIL_SIGNS[state] ?? '·'} ${detail}`,
  ];
  return notes.flatMap((note) => (note ? [oneLine(note)] : []));
}

export function groupsOf(board: Board, config: Config): RowGroup[] {
  const say = translator(board.language);
  const staleAfter = hoursToMilliseconds(config.STALE_HOURS);
  const sorted = {
    needy: [] as BoardRow[],
    ready: [] as BoardRow[],
    stale: [] as BoardRow[],
    working: [] as BoardRow[],
    snoozed: [] as BoardRow[],
    overflow: [] as BoardRow[],
  };
  const overflow = overflowOf(board.sessions);
  const groupOf = (session: Session): keyof typeof sorted => {
    if (overflow.has(session)) return 'overflow';
    if (session.snoozed) return 'snoozed';
    if (needsYou(session)) return 'needy';
    if (session.state === 'working') return 'working';
    return staleAfter > 0 && board.now - session.since > staleAfter ? 'stale' : 'ready';
  };
  for (const row of rowsOf(board, config)) sorted[groupOf(row.session)].push(row);

  const folded = {
    heading: say('longReady', sorted.stale.length, shortDuration(staleAfter, say)),
    rows: sorted.stale,
  };
  const groups: RowGroup[] = [
    { heading: say('needsYouGroup'), rows: sorted.needy },
    { heading: say('readyGroup'), rows: sorted.ready, ...(folded.rows.length > 0 && { folded }) },
    { heading: say('workingGroup'), rows: sorted.working },
    { heading: say('snoozedGroup'), rows: sorted.snoozed },
    {
      heading: say(
        [...overflow].some(({ origin }) => isRemote(origin)) ? 'elsewhereGroup' : 'sandboxesGroup',
      ),
      rows: [],
      ...(overflow.size > 0 && { folded: { heading: say('more', overflow.size), rows: sorted.overflow } }),
    },
  ];
  return groups.filter((group) => group.rows.length > 0 || group.folded);
}

export function allRows(groups: RowGroup[]): BoardRow[] {
  return groups.flatMap(({ rows, folded }) => [...rows, ...(folded?.rows ?? [])]);
}

/** What to say in place of rows, or below them before the install. */
export function hintsOf({ sessions, dismissed, installed, language }: Board): string[] {
  const say = translator(language);
  if (sessions.length === 0 && dismissed > 0) return [say('allDismissed')];
  const empty = sessions.length === 0 ? [say('noSessions')] : [];
  if (!installed) return [...empty, say('installFirst')];
  return sessions.length === 0 ? [...empty, say('startOne')] : [];
}
