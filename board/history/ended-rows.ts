// The ended sessions as the board lists them, less those that are being opened again.
import { milliseconds } from 'date-fns/milliseconds';
import type { EndedSession, LaunchFacts } from '../../core/model/known-session.ts';
import { sessionFromSummary } from '../../core/model/remembered-row.ts';
import { blankRow, type SharedRow } from '../../core/model/row.ts';
import type { Session } from '../../core/model/session.ts';
import { aliasKey } from '../../core/store/aliases.ts';
import type { Cache } from '../../core/system/cache.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { ReadContext } from '../context.ts';
import type { UserData } from '../user-data.ts';
import { findReopened } from './reopened.ts';
import { isStillListed } from './retention.ts';

/** How long a terminal and its shell may take to start an agent that has been resumed. */
const STARTING_MS = 30_000;

interface EndedRows {
  resumable: Session[];
  reopened: Session[];
  launches: Map<string, LaunchFacts>;
}

export function listEnded(
  ended: EndedSession[],
  live: Session[],
  { marks, aliases }: UserData,
  context: ReadContext,
): EndedRows {
  const { config, now } = context;
  const recentForMs = milliseconds({ days: config.BOARD_HISTORY_DAYS });
  const listed = ended.filter((session) => isStillListed(session, recentForMs, now));
  const reopened = findReopened(listed, context);
  const rows: EndedRows = { resumable: [], reopened: [], launches: new Map() };
  for (const session of listed) {
    const { summary, launch, noticedAt } = session;
    const resumedAt = marks.get(summary.key)?.resumed?.at ?? -Infinity;
    const isStarting = resumedAt >= noticedAt && Math.abs(now - resumedAt) < STARTING_MS;
    // A script can have the conversation open without making it a session of the user's again.
    const isOpen = isStarting || live.some(({ key }) => key === summary.key) || reopened.has(session);
    const alias = aliases.get(aliasKey(summary)) ?? null;
    rows[isOpen ? 'reopened' : 'resumable'].push(rowOf(session, alias, context));
    rows.launches.set(summary.key, launch);
  }
  return rows;
}

/** The daemon keeps these rows, which never change and can outnumber the live ones. */
function rowOf(session: EndedSession, alias: string | null, { system, cache }: ReadContext): Session {
  const { summary, launch, ending, noticedAt } = session;
  const rows = cache.memoryTable<Session>('ended rows');
  const id = `${summary.key} ${noticedAt} ${ending.at} ${alias}`;
  const row = rows.get(id) ?? {
    ...sessionFromSummary(summary, readBlankRow(cache)),
    cwd: launch.cwd,
    alias,
    ended: { ...ending, noticedAt, folder: withTilde(launch.cwd, system.paths.userHome) },
  };
  rows.set(id, row);
  return row;
}

/** Cached, since it is made from the row's schema, which takes a tenth of a menu's time to build. */
function readBlankRow(cache: Cache): SharedRow {
  const rows = cache.table<SharedRow>('rows');
  if (!rows.get('blank')) rows.set('blank', blankRow());
  return rows.get('blank') ?? blankRow();
}
