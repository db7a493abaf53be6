// The text and grouping of the board's rows, shared by the menu, the terminal, the page and notifications.
import { hoursToMilliseconds } from 'date-fns/hoursToMilliseconds';
import { clipMiddle, joined, oneLine } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { shortDuration, withoutSeconds } from '../core/language/duration.ts';
import { type Translate, translator } from '../core/language/languages.ts';
import { type Board, overflowOf, wereOpen } from '../core/model/board.ts';
import { isRemote, LOCAL, machineOf } from '../core/model/origin.ts';
import { needsYou, type Session } from '../core/model/session.ts';
import { isHalted } from '../core/model/states.ts';
import { labelsOf, type Place, placeText } from './names.ts';
import { detailNotes, titleNote } from './notes.ts';
import { failureText, recapText } from './recap.ts';
import { type Remark, remarksOn } from './remarks.ts';
import { belowTheirLeads, leadsOf } from './teams.ts';
import { THEMES } from './themes.ts';

export interface BoardRow extends Place {
  session: Session;
  symbol: string;
  /** The session's own name, or what tells it from another session in the same place. */
  label: string | null;
  /** `name`, `qualifiers` and `label`, uncut. No two rows have the same, and `fitNames` keeps it so. */
  place: string;
  /** The session's state, or the reason for it, in the user's language. */
  wants: string;
  /** The checks that failed in a finished turn. */
  failure: string | null;
  /** The time spent in that state. */
  age: string;
  remarks: Remark[];
  /** `wants`, then `age`, then the remarks. */
  status: string;
  model: string | null;
  /** The note with the title or the prompt, if there is one to show. */
  title: string | null;
  /** The notes with what the session wants, what broke or what it last said. */
  details: string[];
  /** The note with what a finished turn has done. */
  recap: string | null;
  /** The lines below the row: `title`, `details` and `recap`. */
  notes: string[];
}

export interface RowGroup {
  heading: string;
  rows: BoardRow[];
  /** Rows that the menu and the page collapse under a heading of their own. */
  folded?: { heading: string; rows: BoardRow[] };
}

const NAME_COLUMNS = 32;

export function shortName(text: string): string {
  return clipMiddle(oneLine(text), NAME_COLUMNS);
}

/** Shortens claude-opus-4-5-20251101 to "Opus 4.5". Other vendors' ids lose any `provider/` prefix. */
export function modelName(id: string): string {
  const [, family, major, minor] = /claude-([a-z]+)-(\d+)(?:-(\d\d?)\b)?/.exec(id) ?? [];
  if (!family) return shortName(id.slice(id.lastIndexOf('/') + 1));
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${minor ? `${major}.${minor}` : major}`;
}

/** The translator for any text of the board that has an age or a countdown in it. */
export function translatorFor({ language, hidesSeconds }: Board): Translate {
  return hidesSeconds ? withoutSeconds(translator(language)) : translator(language);
}

/** Returns the function that says where a session works, in words that suit this set of sessions. */
function placeDescriber(sessions: Session[], say: Translate): (session: Session) => Place {
  const withProfiles = new Set(sessions.filter(({ profile }) => profile !== null).map(({ agent }) => agent));
  const hasSeveralAgents = sessions.some(({ agent }) => agent !== sessions[0]?.agent);
  return (session) => {
    const { agent, origin, project, alias, branch, profile } = session;
    const agentAndProfile = joined(' ', [
      hasSeveralAgents && agent,
      withProfiles.has(agent) && origin === LOCAL && shortName(profile ?? say('defaultProfile')),
    ]);
    return {
      name: machinePrefix(session) + oneLine(alias ?? project),
      qualifiers: joined(' ', [branch && `@ ${oneLine(branch)}`, agentAndProfile && `[${agentAndProfile}]`]),
    };
  };
}

export function rowsOf(board: Board, config: Config): BoardRow[] {
  const { sessions, now } = board;
  const say = translatorFor(board);
  const describePlace = placeDescriber(sessions, say);
  const places = new Map(sessions.map((session) => [session, describePlace(session)]));
  const labels = labelsOf(places, config);
  return [...places].map(([session, { name, qualifiers }]) => {
    const { state, project, model } = session;
    const wants = wantsText(session, say);
    const turn = state === 'ready' ? session.recap : null;
    const summary = turn && recapText(turn, say);
    const failure = turn && failureText(turn, say);
    const label = labels.get(session) ?? null;
    const age = shortDuration(now - session.since, say);
    const remarks = remarksOn(session, now, say);
    const title = config.HIDE_DETAILS ? null : titleNote(session, label);
    const details = config.HIDE_DETAILS ? [] : detailNotes(session, say);
    const recap = summary && summary !== failure ? `= ${summary}` : null;
    return {
      session,
      symbol: THEMES[config.BAR_THEME][state],
      name,
      qualifiers,
      label,
      place: placeText({ name, qualifiers }, label),
      wants,
      failure: failure || null,
      age,
      remarks,
      status: [wants, age, ...remarks.map(({ text }) => text)].join(' · '),
      // A v1 report's label can be both the model and the project, and is then shown only once.
      model: model && model !== project ? modelName(model) : null,
      title,
      details,
      recap,
      notes: [title, ...details, recap].flatMap((note) => note ?? []),
    };
  });
}

function machinePrefix({ origin }: Session): string {
  return origin === LOCAL ? '' : `${isRemote(origin) ? '💻' : '📦'} ${shortName(machineOf(origin))} · `;
}

function wantsText({ state, reason, suspended, asksYou }: Session, say: Translate): string {
  if (asksYou && state === 'ready') return say('asksYou');
  return say(reason ?? (suspended && state === 'ready' ? 'suspended' : state));
}

/** Moves the unseen questions before the other ready rows, as `next` takes them. */
function withQuestionsFirst(rows: BoardRow[]): BoardRow[] {
  const rank = ({ session }: BoardRow): number => {
    if (isHalted(session.state)) return 0;
    return session.asksYou && session.unseen ? 1 : 2;
  };
  return rows.toSorted((a, b) => rank(a) - rank(b));
}

export function groupsOf(board: Board, config: Config): RowGroup[] {
  const say = translator(board.language);
  const staleAfter = hoursToMilliseconds(config.STALE_HOURS);
  const rowsByGroup = {
    needy: [] as BoardRow[],
    ready: [] as BoardRow[],
    stale: [] as BoardRow[],
    working: [] as BoardRow[],
    snoozed: [] as BoardRow[],
    overflow: [] as BoardRow[],
  };
  const overflow = overflowOf(board.sessions);
  const groupOf = (session: Session): keyof typeof rowsByGroup => {
    if (overflow.has(session)) return 'overflow';
    if (session.snoozed) return 'snoozed';
    if (needsYou(session)) return 'needy';
    if (session.state === 'working') return 'working';
    const isStale = staleAfter > 0 && board.now - session.since > staleAfter;
    return isStale && !session.unseen ? 'stale' : 'ready';
  };
  const leads = leadsOf(board.sessions);
  for (const row of belowTheirLeads(withQuestionsFirst(rowsOf(board, config)), leads))
    rowsByGroup[groupOf(leads.get(row.session) ?? row.session)].push(row);

  const folded = {
    heading: say('longReady', rowsByGroup.stale.length, shortDuration(staleAfter, say)),
    rows: rowsByGroup.stale,
  };
  const groups: RowGroup[] = [
    { heading: say('needsYouGroup'), rows: rowsByGroup.needy },
    { heading: say('readyGroup'), rows: rowsByGroup.ready, ...(folded.rows.length > 0 && { folded }) },
    { heading: say('workingGroup'), rows: rowsByGroup.working },
    { heading: say('snoozedGroup'), rows: rowsByGroup.snoozed },
    {
      heading: say(
        [...overflow].some(({ origin }) => isRemote(origin)) ? 'elsewhereGroup' : 'sandboxesGroup',
      ),
      rows: [],
      ...(overflow.size > 0 && {
        folded: { heading: say('more', overflow.size), rows: rowsByGroup.overflow },
      }),
    },
  ];
  return groups.filter((group) => group.rows.length > 0 || group.folded);
}

export function allRows(groups: RowGroup[]): BoardRow[] {
  return groups.flatMap(({ rows, folded }) => [...rows, ...(folded?.rows ?? [])]);
}

/** The hints for an empty board, and the reminder to install, which is shown below any rows too. */
export function hintsOf(board: Board): string[] {
  const { sessions, dismissed, installed, language } = board;
  const say = translator(language);
  if (sessions.length === 0 && dismissed > 0) return [say('allDismissed')];
  const empty = sessions.length === 0 ? [say('noSessions')] : [];
  if (!installed) return [...empty, say('installFirst')];
  return sessions.length === 0 ? [...empty, say(wereOpen(board).length > 0 ? 'resumeThem' : 'startOne')] : [];
}
