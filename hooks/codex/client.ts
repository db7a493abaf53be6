// What Codex leaves behind about its shared daemon, and about the terminal that shows one of its sessions.
import type { DaemonClient } from '../../core/model/evidence.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { DIRECT_SOURCES, withErrorsAsMissing } from '../../core/system/sources.ts';

/** A client logs its first frame within about 50 ms of opening its first session. */
const FIRST_FRAME_WITHIN_MS = 500;

export const STANDALONE_FLAG = '--no-daemon';

export function socketIn(configDir: string): string {
  return `${configDir}/app-server-control/app-server-control.sock`;
}

/** Codex's session ids are version 7 UUIDs, which begin with their creation time. */
function creationTimeOf(id: string): number {
  return parseInt(id.replace('-', '').slice(0, 12), 16) || 0;
}

/** Every Codex process logs to one database, as "pid:<pid>:<uuid>". Only the column `ts` has a useful index. */
function startersQuery(at: number): string {
  const seconds = Math.floor(at / 1000);
  return `SELECT process_uuid FROM logs WHERE ts BETWEEN ${seconds - 1} AND ${seconds + 1}
    AND abs(ts * 1000 + ts_nanos / 1000000 - ${Math.floor(at)}) <= ${FIRST_FRAME_WITHIN_MS}
    AND feedback_log_body LIKE 'tui startup initial frame%'`;
}

/** A client writes this file whenever it creates or resumes the session. */
export function readOpenedAt(id: string, configDir: string | null): number | null {
  const { statOf } = withErrorsAsMissing(DIRECT_SOURCES);
  return statOf(`${configDir}/tui-thread-reference-capabilities/${id}`)?.mtimeMs ?? null;
}

/** `originator` is the program that began the session, if its rollout says so yet. */
export function daemonClientOf({ id, info }: StoredSession, originator: string | undefined): DaemonClient {
  const createdAt = creationTimeOf(id);
  const openedAt = readOpenedAt(id, info.configDir);
  const log = `${info.configDir}/logs_2.sqlite`;
  return {
    program: 'codex',
    otherSubcommands: ['app-server', 'exec', 'login', 'mcp', 'mcp-server', 'queue'],
    folderFlags: ['-C', '--cd'],
    standaloneFlag: STANDALONE_FLAG,
    lingerMs: 60_000,
    isInTerminal: openedAt !== null || (originator ?? 'codex-tui') === 'codex-tui',
    createdAt,
    openedAt,
    listStarters: ['sqlite3', '-readonly', log, startersQuery(openedAt ?? createdAt)],
  };
}
