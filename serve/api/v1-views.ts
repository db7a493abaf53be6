// The board as protocol v1's /status and /health routes present it.
import type * as z from 'zod/mini';
import { CLAUDE_SOURCE, healthSchema, statusSchema, type V1State } from '../../bridge/hub/protocol-v1.ts';
import { quotasOf, type V1Record } from '../../bridge/hub/v1-records.ts';
import type { Board } from '../../core/model/board.ts';
import { machineOf } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import { effortColour } from '../../render/pixel/palette.ts';
import { hexOf } from '../../render/pixel/shapes.ts';
import { subjectOf, talkedAt } from '../../render/pixel/subject.ts';
import { modelName } from '../../render/rows.ts';

type Records = ReadonlyMap<string, V1Record>;

const COMPLETE_FOR_MS = 30_000;

function v1StateOf({ state, reason, glance }: Session): V1State {
  if (state === 'working') return glance.isThinking ? 'THINKING' : 'WORKING';
  if (state === 'ready') return reason === 'done' ? 'COMPLETE' : 'IDLE';
  return state === 'error' ? 'ERROR' : 'WAIT';
}

/** The record that v1 reports would have produced, for a session that reached the board some other way. */
function asRecord(session: Session): V1Record {
  const { agent, id, origin, since, model, effort, fast, contextPercent, glance } = session;
  return {
    source: agent === 'claude' ? CLAUDE_SOURCE : agent,
    session_id: id,
    state: v1StateOf(session),
    label: model && [modelName(model), effort].filter(Boolean).join(' '),
    label_color: model && `${hexOf(effortColour(effort))}FF`,
    context_pct: contextPercent,
    badges: fast ? ['fast'] : null,
    quotas: glance.quotas.map(({ name, left }) => ({ name, left_pct: left })),
    host: machineOf(origin) || undefined,
    host_tag: glance.tag,
    peer: '',
    ended: false,
    since,
    stateAt: since,
    focusAt: talkedAt(session),
    activeAt: since,
  };
}

function stateOf({ state, stateAt }: V1Record, now: number): V1State {
  return state === 'COMPLETE' && now - stateAt > COMPLETE_FOR_MS ? 'IDLE' : state;
}

/** The status of the session that the BUSY Bar shows. */
export function statusOf(board: Board, records: Records): z.infer<typeof statusSchema> {
  const subject = subjectOf(board);
  if (!subject)
    return {
      source: null,
      state: 'IDLE',
      label: null,
      label_color: null,
      context_pct: null,
      quotas: null,
      age_s: null,
    };
  const record = records.get(subject.key) ?? asRecord(subject);
  const { source, label = null, label_color = null, context_pct = null, badges = null } = record;
  const quotas = quotasOf(record, board.now).map(({ name, left }) => ({ name, left_pct: left }));
  return {
    source,
    state: stateOf(record, board.now),
    label,
    label_color,
    context_pct,
    quotas: quotas.length > 0 ? quotas : null,
    badges,
    host: record.host ?? null,
    host_tag: record.host_tag ?? null,
    age_s: Math.max(0, Math.round((board.now - record.activeAt) / 100) / 10),
  };
}

export function healthOf(sessions: Session[], records: Records, now: number): z.infer<typeof healthSchema> {
  const health: z.infer<typeof healthSchema> = {};
  for (const session of sessions) {
    const record = records.get(session.key) ?? asRecord(session);
    const { source, session_id: id, host = null, host_tag = null, stateAt, activeAt, focusAt } = record;
    // Scripts on two computers can choose the same id, so a repeated key gets the computer's name added.
    const key = `${source}:${id}` in health ? `${source}:${id}@${host}` : `${source}:${id}`;
    health[key] = {
      source,
      state: stateOf(record, now),
      host,
      host_tag,
      state_ts: stateAt / 1000,
      last_active: activeAt / 1000,
      focus_ts: focusAt / 1000,
    };
  }
  return health;
}
