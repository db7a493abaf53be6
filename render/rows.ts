// What the board says about its sessions, before any surface decides how it looks.
import { hoursToMilliseconds } from 'date-fns/hoursToMilliseconds';
import { type Board, needsYou, type Session, type State } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { clip, oneLine } from '../core/text.ts';
import { shortDuration } from './duration.ts';
import { THEMES } from './themes.ts';
import { WORDS } from './words.ts';

export interface Row {
  key: string;
  state: State;
  mark: string;
  /** `repo @ branch`. */
  place: string;
  /** What it wants, for how long, and any badges. */
  status: string;
  /** The title, then the command, question or error. Each begins with a sign of ours. */
  notes: string[];
}

export interface Group {
  heading: string;
  rows: Row[];
  folded?: { heading: string; rows: Row[] };
}

const NAME_COLUMNS = 32;
const DETAIL_SIGNS: Partial<Record<State, string>> = { permission: '$', waiting: '?', error: '!' };

export function groupsOf(board: Board, config: Config): Group[] {
  const hasProfiles = board.sessions.some(({ profile }) => profile !== null);
  const rows = (wanted: (session: Session) => boolean): Row[] =>
    board.sessions.filter(wanted).map((session) => rowOf(session, board.now, config, hasProfiles));

  const staleAfter = hoursToMilliseconds(config.STALE_HOURS);
  const isStale = ({ since }: Session): boolean => staleAfter > 0 && board.now - since > staleAfter;
  const stale = rows((session) => session.state === 'ready' && isStale(session));
  const folded = { heading: WORDS.longReady(stale.length, shortDuration(staleAfter)), rows: stale };

  const groups: Group[] = [
    { heading: WORDS.needsYou, rows: rows(needsYou) },
    {
      heading: WORDS.ready,
      rows: rows((session) => session.state === 'ready' && !isStale(session)),
      ...(stale.length > 0 && { folded }),
    },
    { heading: WORDS.working, rows: rows(({ state }) => state === 'working') },
  ];
  return groups.filter((group) => group.rows.length > 0 || group.folded);
}

function name(text: string): string {
  return clip(oneLine(text), NAME_COLUMNS);
}

function rowOf(session: Session, now: number, config: Config, hasProfiles: boolean): Row {
  const { key, state, reason, project, branch, title, prompt, detail } = session;
  const profile = hasProfiles ? ` [${name(session.profile ?? WORDS.defaultProfile)}]` : '';
  const status = [
    WORDS.states[reason ?? state],
    shortDuration(now - session.since),
    session.background && WORDS.background,
    session.backgroundShell && WORDS.backgroundShell,
    session.hidden && WORDS.hidden[session.hidden],
  ];
  const subject = title ? `↳ ${title}` : prompt && `❯ ${prompt}`;
  const notes = [subject, detail && `${DETAIL_SIGNS[state] ?? '·'} ${detail}`];
  return {
    key,
    state,
    mark: THEMES[config.BAR_THEME][state],
    place: (branch ? `${name(project)} @ ${name(branch)}` : name(project)) + profile,
    status: status.filter(Boolean).join(' · '),
    notes: notes.flatMap((note) => (note ? [oneLine(note)] : [])),
  };
}

/** What to say in place of rows, or below them before the install. */
export function hintsOf({ sessions, installed }: Board): string[] {
  const empty = sessions.length === 0 ? [WORDS.noSessions] : [];
  if (!installed) return [...empty, WORDS.installFirst];
  return sessions.length === 0 ? [...empty, WORDS.startOne] : [];
}
