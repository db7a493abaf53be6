import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Ask, SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import type { Request } from '../../core/model/request.ts';
import { beginsTurn, endsTurn } from '../../core/model/timeline.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { type Cache, readJsonCached } from '../../core/system/cache.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, observeEach } from '../shared/live-sessions.ts';
import { findRequestInLog } from '../shared/requests/from-log.ts';
import { parseWireLine, questionIn, WIRE, type Wire } from './wire.ts';

const stateSchema = lazy(() => z.object({ title: z.string() }));

export function observeKimi(context: ObserverContext): Evidence[] {
  return observeEach(context, gatherEvidence);
}

function gatherEvidence(session: StoredSession, { cache }: ObserverContext): Evidence {
  const evidence = hookEvidence(session);
  const dir = findSessionDir(session, cache);
  const transcript = dir ? `${dir}/agents/main/wire.jsonl` : null;
  const wire = tailFile(transcript, WIRE, cache);
  return {
    ...evidence,
    info: { ...session.info, transcript, model: wire.model ?? session.info.model, effort: wire.effort },
    title: (dir && readTitle(dir, cache)) || evidence.title,
    hookEvents: evidence.hookEvents.flatMap((event) => reconciled(event, wire)),
    transcriptEvents: wire.events,
    readRequest: (ask) => readQuestion(ask, transcript, cache),
  };
}

/** The file also has the whole of the last prompt, so it must not reach the cache on disk. */
function readTitle(dir: string, cache: Cache): string | null {
  return excerpt(
    readJsonCached(`${dir}/state.json`, stateSchema, { ...cache, table: cache.memoryTable })?.title,
  );
}

/** No payload names the session's directory, which is in one of a folder for each project. */
function findSessionDir({ id, info }: StoredSession, cache: Cache): string | undefined {
  const { listDir } = cache.sources;
  const found = cache.table<string>('kimi sessions');
  const root = `${info.configDir}/sessions`;
  const cached = found.get(id);
  if (cached) return cached;
  const project = listDir(root).find((name) => listDir(`${root}/${name}`).includes(id));
  if (!project) return undefined;
  found.set(id, `${root}/${project}/${id}`);
  return found.get(id);
}

/**
 * The log decides when a turn begins and ends. A subagent's end fires the same hooks as the main agent's without
 * saying so, and the hook of a turn that fails at once can start after that failure.
 */
function reconciled(event: SessionEvent, { turnBeganAt }: Wire): SessionEvent[] {
  if (event.type === 'asked') return [{ ...event, untilAnswered: false }];
  if (turnBeganAt === undefined) return [event];
  if (endsTurn(event)) return [];
  return [beginsTurn(event) ? { ...event, at: Math.min(event.at, turnBeganAt) } : event];
}

function readQuestion({ call }: Ask, log: string | null, cache: Cache): Request | undefined {
  return findRequestInLog(log, call, cache, (raw) => {
    const line = parseWireLine(raw);
    return line && questionIn(line)?.request;
  });
}
