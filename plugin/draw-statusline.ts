// Draws the status line: the board as seen from inside one Claude Code session.
import { deriveSessions } from '../board/local-sessions.ts';
import { type LoadedBoard, readBoard } from '../board/read.ts';
import { performUpkeepForUnlisted } from '../board/upkeep.ts';
import { announceChange } from '../core/daemon/changes.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { ObservedSession } from '../core/model/session.ts';
import { type Cache, openCache } from '../core/system/cache.ts';
import { withTilde } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { recordStatusInput, type StatusInput } from '../hooks/claude/statusline-input.ts';
import { ownSessionKey, readTranscriptEvidence } from '../hooks/claude/statusline-session.ts';
import { renderStatusLine } from '../render/terminal/statusline.ts';
import { refresh } from './refresh.ts';

/** The columns to leave free, because Claude Code indents the line and cuts off what then does not fit. */
const MARGIN = 4;

/** Stores the input's figures, and has any new ones show in the daemon's next drawings. */
export function recordFigures(stdin: string, system: System, cache?: Cache): StatusInput {
  const input = recordStatusInput(stdin, system, cache);
  if (input.wasStored) announceChange(system.paths);
  return input;
}

export async function drawStatusLine(stdin: string, system: System): Promise<string> {
  const cache = openCache(system.paths);
  const input = recordFigures(stdin, system, cache);
  const loaded = await refresh('statusLine', system, { read: () => readBoard(system, cache) });
  return statusLineFrom(loaded, input, system, () => openCache(system.paths, 'statusline'));
}

/**
 * `openOwnCache` gives the cache for a session that is not on the board. It must not be the board's cache,
 * since the next read of the board would drop those entries as unused.
 */
export async function statusLineFrom(
  loaded: LoadedBoard,
  input: StatusInput,
  system: System,
  openOwnCache: () => Cache,
): Promise<string> {
  const { env, paths } = system;
  const { board, config, all } = loaded;
  const key = ownSessionKey(input);
  const listed = all.find((session) => session.key === key);
  const evidence = loaded.evidence.get(key);
  const own =
    listed && evidence
      ? { session: listed, evidence }
      : await readFromTranscript(key, input, loaded, system, openOwnCache());

  const { cwd, modelLabel, figures, limits } = input;
  const columns = Number(env.COLUMNS) > 0 ? Number(env.COLUMNS) : Infinity;
  return renderStatusLine(
    {
      own: own.session,
      activity: own.evidence.activity,
      folder: cwd ? withTilde(cwd, paths.userHome) : null,
      branch: cwd ? (own.session?.branch ?? null) : null,
      modelLabel,
      figures,
      // The board's figure may be newer than this session's own.
      limits: limits.flatMap(
        (limit) =>
          board.meters.find(
            ({ account, windowMinutes }) =>
              account === limit.account && windowMinutes === limit.windowMinutes,
          ) ?? limit,
      ),
    },
    board,
    config,
    { columns: columns > 5 * MARGIN ? columns - MARGIN : columns, colour: !env.NO_COLOR },
  );
}

/**
 * Derives the session from its transcript, when neither a hook nor Claude Code's registry has reported it.
 */
async function readFromTranscript(
  key: string,
  input: StatusInput,
  { config, board: { now } }: LoadedBoard,
  system: System,
  cache: Cache,
): Promise<{ session: ObservedSession | undefined; evidence: Evidence }> {
  const evidence = readTranscriptEvidence(input, system, cache, now);
  const [session] = await deriveSessions(new Map([[key, evidence]]), [], { system, config, cache, now });
  if (session) performUpkeepForUnlisted(session, evidence, system.paths, cache);
  return { session, evidence };
}
