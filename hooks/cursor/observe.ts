import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { parseJson } from '../../core/system/files.ts';
import { type LineReducer, tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, isHeadless, observeEach } from '../shared/live-sessions.ts';
import { turnEndOf } from './translate.ts';

const HOUR = 3_600_000;
/** How long a conversation keeps its row after its last hook. */
const KEPT_MS = { superseded: HOUR, latest: 12 * HOUR };

const turnEndSchema = lazy(() =>
  z.object({ type: z.literal('turn_ended'), status: z.string(), error: lenient(z.string()) }),
);

/** The transcript's last line, if that ends a turn. */
const LAST_TURN_END: LineReducer<z.infer<ReturnType<typeof turnEndSchema>> | undefined> = {
  name: 'cursor transcript',
  empty: undefined,
  fold: (earlier, lines) => (lines.length === 0 ? earlier : parseJson(lines.at(-1) ?? '', turnEndSchema())),
  afterGap: () => undefined,
};

export function observeCursor(context: ObserverContext): Evidence[] {
  const all = observeEach(context, gatherEvidence);
  return all.filter((evidence) => !hasLapsed(evidence, all, context.system.now()));
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence {
  const evidence = hookEvidence(session);
  const launch = !session.info.editor && isHeadless(session, context) ? 'unattended' : 'attended';
  return {
    ...evidence,
    info: { ...session.info, launch },
    transcriptEvents: readUnreportedEnd(evidence, context),
  };
}

/** The second signal, should `stop` not fire. Only some builds write such a line, and it has no time. */
function readUnreportedEnd(
  { info: { transcript }, hookEvents }: Evidence,
  { cache }: ObserverContext,
): SessionEvent[] {
  const { turn, running } = replay(hookEvents);
  if (!transcript || !turn || !running) return [];
  const end = tailFile(transcript, LAST_TURN_END, cache);
  const writtenAt = Math.round(cache.sources.statOf(transcript)?.mtimeMs ?? 0);
  return end && writtenAt > turn.at ? [turnEndOf(end.status, end.error, writtenAt)] : [];
}

/**
 * One process holds many conversations, and the user seldom closes one. So a conversation leaves the board once it has
 * been silent for long: sooner if it is idle and the user has gone on to another in the same folder. The CLI's
 * latest conversation is the one in its terminal, and stays.
 */
function hasLapsed(evidence: Evidence, all: Evidence[], now: number): boolean {
  const { info, fallbackSince: lastEventAt, hookEvents, transcriptEvents } = evidence;
  const isSuperseded = all.some(
    (other) =>
      other.info.pid === info.pid && other.info.cwd === info.cwd && other.fallbackSince > lastEventAt,
  );
  if (!info.editor && !isSuperseded) return false;
  const { turn, running } = replay([...hookEvents, ...transcriptEvents]);
  const isIdle = !running && turn?.type !== 'failed';
  return now - lastEventAt > (isSuperseded && isIdle ? KEPT_MS.superseded : KEPT_MS.latest);
}
