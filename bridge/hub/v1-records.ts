// The record kept for a session that is known from v1 reports: how each report is merged into the record, and
// how the record becomes a row on the board.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { hashedKey } from '../../core/base/hashed-key.ts';
import { excerpt } from '../../core/base/text.ts';
import { COLOUR } from '../../core/model/busybar-hints.ts';
import { blankRow, SHARED_ID } from '../../core/model/row.ts';
import type { Reason, State } from '../../core/model/states.ts';
import type { Delivery } from '../../core/store/deliveries.ts';
import { effortColour } from '../../render/pixel/palette.ts';
import { hexOf } from '../../render/pixel/shapes.ts';
import type { Arrival } from '../receive.ts';
import {
  CLAUDE_SOURCE,
  keptFields,
  statusLineSchema,
  V1_STATES,
  type V1Report,
  type V1State,
} from './protocol-v1.ts';

const DEFAULT_TTL_S = 6 * 3600;
/** How long an ended session's record is kept, so that a late report with a lower `rev` is still dropped. */
const ENDING_LEASE_MS = 300_000;

const MEANINGS: Record<V1State, { state: State; reason: Reason | null }> = {
  THINKING: { state: 'working', reason: null },
  WORKING: { state: 'working', reason: null },
  WAIT: { state: 'waiting', reason: null },
  ERROR: { state: 'error', reason: null },
  FAILED: { state: 'error', reason: null },
  COMPLETE: { state: 'ready', reason: 'done' },
  IDLE: { state: 'ready', reason: null },
};

/** Claude Code's clients send ERROR for a failed or denied tool call, after which the turn goes on. */
function meaningOf(source: string, state: V1State): (typeof MEANINGS)[V1State] {
  return MEANINGS[source === CLAUDE_SOURCE && state === 'ERROR' ? 'WORKING' : state];
}

const recordSchema = z.object({
  source: z.string(),
  session_id: z.string(),
  state: z.enum(V1_STATES),
  ...keptFields,
  ended: z.boolean(),
  rev: z.optional(z.number()),
  lease_s: z.optional(z.number()),
  /** The sender's address, which serves as the computer's name if the reports have no `host` field. */
  peer: z.string(),
  stateAt: z.number(),
  focusAt: z.number(),
  activeAt: z.number(),
  /**
   * When the state on the board last changed. Unlike `stateAt`, it ignores a switch such as THINKING to
   * WORKING.
   */
  since: z.number(),
});
export type V1Record = z.infer<typeof recordSchema>;

export function recordIn({ report }: Delivery): V1Record | undefined {
  return report === undefined ? undefined : recordSchema.safeParse(report).data;
}

export function slotFor({ source, session_id: id }: V1Report): string {
  return `report ${source}:${id}`;
}

export function fromStatusLine(input: z.infer<typeof statusLineSchema>): object {
  const { session_id, cwd, model, effort, context_window: context, rate_limits: limits } = input;
  const name = model?.display_name ?? model?.id;
  const left = context?.remaining_percentage;
  const quotas = Object.entries({ '5h': limits?.five_hour, '7d': limits?.seven_day }).flatMap(
    ([window, limit]) =>
      limit ? [{ name: window, left_pct: 100 - limit.used_percentage, resets_at: limit.resets_at }] : [],
  );
  return {
    source: CLAUDE_SOURCE,
    session_id,
    cwd,
    label: name && [name, effort?.level].filter(Boolean).join(' '),
    label_color: name && `${hexOf(effortColour(effort?.level ?? null))}FF`,
    context_pct: context?.used_percentage ?? (left === undefined ? undefined : 100 - left),
    quotas: quotas.length > 0 ? quotas : undefined,
  };
}

function drawsAttention(from: V1State, to: V1State | null | undefined): boolean {
  return to === 'THINKING' || to === 'WAIT' || (to === 'WORKING' && MEANINGS[from].state === 'ready');
}

/**
 * Merges a report into the stored record. Returns undefined if the report's `rev` shows it to be out of date.
 */
export function merge(
  stored: V1Record | undefined,
  report: V1Report,
  peer: string,
  now: number,
): V1Record | undefined {
  if (report.rev !== undefined && report.rev < (stored?.rev ?? -Infinity)) return undefined;
  const { state: reportedState, ended, focus_age_s, state_age_s, active_age_s, ...fields } = report;
  const ago = (seconds: number | undefined): number | undefined =>
    seconds === undefined ? undefined : Math.round(now - seconds * 1000);
  const blank = { state: 'IDLE', stateAt: now, focusAt: 0, since: now } as const;
  const earlier = stored && !stored.ended ? stored : blank;
  const state = reportedState ?? earlier.state;
  const stateAt = ago(state_age_s) ?? (state === earlier.state ? earlier.stateAt : now);
  const isSameBoardState =
    earlier !== blank &&
    isDeepStrictEqual(meaningOf(report.source, state), meaningOf(report.source, earlier.state));
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    source: report.source,
    session_id: report.session_id,
    state,
    ended: Boolean(ended),
    peer,
    stateAt,
    since: isSameBoardState ? earlier.since : stateAt,
    focusAt: ago(focus_age_s) ?? (drawsAttention(earlier.state, reportedState) ? now : earlier.focusAt),
    activeAt: ago(active_age_s) ?? now,
  };
}

export function quotasOf({ quotas }: V1Record, now: number): { name: string; left: number }[] {
  return (quotas ?? []).map(({ name, left_pct, resets_at }) => ({
    name,
    left: resets_at && resets_at * 1000 <= now ? 100 : Math.round(left_pct),
  }));
}

function rowOf(record: V1Record, now: number): Delivery['sessions'][number] {
  const { source, session_id: id, state, since, focusAt, context_pct, badges } = record;
  const agent =
    source
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^[^a-z]+/, '')
      .slice(0, 24) || 'script';
  const label = excerpt(record.label);
  const cwd = excerpt(record.cwd) ?? '';
  // The sender may be on Windows, and `path.win32` accepts both kinds of slash.
  const project =
    path.win32.basename(cwd) || (source !== CLAUDE_SOURCE && label) || (excerpt(source) ?? agent);
  const tint = record.label_color?.slice(0, 7) ?? '';
  const tag = excerpt(record.host_tag?.slice(0, 7));
  return {
    ...blankRow(),
    agent,
    id: agent === source && SHARED_ID.test(id) ? id : hashedKey('id', `${source}:${id}`),
    ...meaningOf(source, state),
    since,
    turn: since,
    cwd,
    project,
    // The name that a user gives a project is stored by root, so a session without a folder needs a root too.
    root: cwd || project,
    title: source === CLAUDE_SOURCE ? null : excerpt(id),
    model: label,
    fast: badges?.includes('fast') ?? false,
    contextPercent: typeof context_pct === 'number' ? Math.round(context_pct) : null,
    glance: {
      isThinking: state === 'THINKING',
      talkedAfter: Math.min(1e10, focusAt - since),
      tag,
      quotas: quotasOf(record, now),
      tint: COLOUR.test(tint) ? tint : null,
    },
  };
}

export function deliveryFor(record: V1Record, sequence: number, arrival: Arrival): Delivery {
  const { host, peer, ended, lease_s, ttl_s } = record;
  return {
    version: 1,
    origin: `remote:${excerpt(host) ?? peer}`,
    slot: slotFor(record),
    stream: 'reports',
    sequence,
    ...arrival,
    leaseMs: ended ? ENDING_LEASE_MS : (lease_s ?? ttl_s ?? DEFAULT_TTL_S) * 1000,
    sessions: ended ? [] : [rowOf(record, arrival.arrivedAt)],
    report: record,
  };
}
