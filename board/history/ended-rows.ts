// The ended sessions as the board lists them, less those that are being opened again.
import type { EndedSession, LaunchFacts } from '../../core/model/known-session.ts';
import { sessionFromSummary } from '../../core/model/remembered-row.ts';
import { blankRow, type SharedRow } from '../../core/model/row.ts';
import type { Session } from '../../core/model/session.ts';
import { aliasKey } from '../../core/store/aliases.ts';
import type { Cache } from '../../core/system/cache.ts';
import { withTilde } from '../../core/system/paths.ts';
import { isAgentName, RESUMERS } from '../../hooks/agents.ts';
import type { ReadContext } from '../context.ts';
import type { UserData } from '../user-data.ts';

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
  const { system, cache, now } = context;
  const rows: EndedRows = { resumable: [], reopened: [], launches: new Map() };
  for (const session of ended) {
    const { summary, launch, ending, noticedAt } = session;
    const resumedAt = marks.get(summary.key)?.resumed?.at ?? -Infinity;
    const isStarting = resumedAt >= noticedAt && Math.abs(now - resumedAt) < STARTING_MS;
    // A script can have the conversation open without making it a session of the user's again.
    const isOpen =
      isStarting || live.some(({ key }) => key === summary.key) || isInCommandLine(session, context);
    rows[isOpen ? 'reopened' : 'resumable'].push({
      ...sessionFromSummary(summary, readBlankRow(cache)),
      cwd: launch.cwd,
      alias: aliases.get(aliasKey(summary)) ?? null,
      ended: { ...ending, noticedAt, folder: withTilde(launch.cwd, system.paths.userHome) },
    });
    rows.launches.set(summary.key, launch);
  }
  return rows;
}

/** Cached, since it is made from the row's schema, which takes a tenth of a menu's time to build. */
function readBlankRow(cache: Cache): SharedRow {
  const rows = cache.table<SharedRow>('rows');
  if (!rows.get('blank')) rows.set('blank', blankRow());
  return rows.get('blank') ?? blankRow();
}

/** Some agents, such as Codex, fire no hook when they resume a conversation, so only their arguments tell. */
function isInCommandLine({ summary: { agent, id } }: EndedSession, { system, cache }: ReadContext): boolean {
  if (!isAgentName(agent)) return false;
  const [program] = RESUMERS[agent].command(id);
  const idsByPid = cache.table<string[]>('ids in arguments');
  return system.listTerminalProcesses(cache).some(({ pid, name }) => {
    if (!name.includes(program)) return false;
    // Only what could be an id is kept: a prompt can be an argument too.
    const ids =
      idsByPid.get(String(pid)) ?? system.commandLine(pid).filter((word) => /^\w[\w-]{15,63}$/.test(word));
    idsByPid.set(String(pid), ids);
    return ids.includes(id);
  });
}
