// Parses the evt_*.json records of sandboxes that still run the hook of the Bash claudebar, this program's
// predecessor. That hook writes one record per event, and sends no heartbeat.
import * as z from 'zod/mini';
import { blankRow } from '../../core/model/row.ts';
import { GUEST_NAME, guestSessionSchema } from '../../core/model/snapshot.ts';
import { STATES } from '../../core/model/states.ts';
import { CLOCK_STREAM, type Delivery } from '../../core/store/deliveries.ts';
import { type Arrival, OLDEST_AGE_MS } from '../receive.ts';

const LEASE_MS = 12 * 3_600_000;
const ENDING_LEASE_MS = 3_600_000;

const text = z.nullish(z.string());
const recordSchema = z.object({
  session_id: guestSessionSchema().shape.id,
  origin: z
    .string()
    .check(z.refine((origin) => origin.startsWith('sbx:') && GUEST_NAME.test(origin.slice(4)))),
  state: z.enum([...STATES, 'ended']),
  ts: z.number(),
  project: text,
  branch: text,
  cwd: text,
  root: text,
  message: text,
  prompt: text,
  pending: text,
  summary: text,
  event: text,
});

type BashRecord = z.infer<typeof recordSchema>;

/** Throws a zod error for a malformed record. */
export function bashDelivery(json: unknown, arrival: Arrival): Delivery {
  const record = recordSchema.parse(json);
  // A time in the future comes from a wrong clock. It is capped, or the record would supersede later ones.
  const sequence = Math.min(record.ts, Math.floor(arrival.arrivedAt / 1000));
  const since = Math.round(Math.max(sequence * 1000, arrival.arrivedAt - OLDEST_AGE_MS));
  const hasEnded = record.state === 'ended';
  return {
    version: 1,
    origin: record.origin,
    slot: `bash ${record.session_id}`,
    stream: CLOCK_STREAM,
    sequence,
    ...arrival,
    leaseMs: hasEnded ? ENDING_LEASE_MS : LEASE_MS,
    sessions: hasEnded ? [] : [{ ...sessionIn(record), since }],
  };
}

function sessionIn(record: BashRecord): z.infer<ReturnType<typeof guestSessionSchema>> {
  const { event, message, pending, cwd, root } = record;
  // The Bash hook reports Claude Code's idle reminder as `waiting`, although the session is only at its
  // prompt.
  const isIdleReminder =
    record.state === 'waiting' && event === 'Notification' && message?.endsWith('waiting for your input');
  const state = isIdleReminder ? 'ready' : record.state;
  const details: Record<string, string | null | undefined> = {
    permission: pending || message,
    waiting: message || pending,
    error: message,
  };
  return guestSessionSchema().parse({
    ...blankRow(),
    agent: 'claude',
    id: record.session_id,
    state,
    reason: state === 'ready' && event !== 'SessionStart' ? 'done' : null,
    // Every tool call sends `working` again, so a constant keeps each from counting as a new state.
    turn: state === 'working' ? 0 : record.ts,
    cwd: cwd ?? '',
    root: root || (cwd ?? ''),
    project: record.project || (cwd?.split('/').at(-1) ?? ''),
    branch: record.branch,
    title: record.summary,
    prompt: record.prompt,
    detail: details[state],
  });
}
