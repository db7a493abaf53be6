// Protocol v1, as its existing clients speak it. docs/openapi.json is generated from these schemas.
import * as z from 'zod/mini';
import { lenient } from '../../core/base/lenient.ts';

export const CLAUDE_SOURCE = 'claude-code';
export const TOKEN_HEADER = 'X-Busybar-Token';
export const V1_STATES = ['THINKING', 'WORKING', 'WAIT', 'ERROR', 'FAILED', 'COMPLETE', 'IDLE'] as const;
export type V1State = (typeof V1_STATES)[number];

const described = <T extends z.ZodMiniType>(schema: T, description: string): T =>
  schema.check(z.describe(description));
const clamped = (least: number, most: number): z.ZodMiniType<number, number> =>
  described(
    z.pipe(
      z.number(),
      z.transform((value) => Math.min(most, Math.max(least, value))),
    ),
    `Clamped to ${least}–${most}.`,
  );
const truncated = (length: number): z.ZodMiniType<string, string | number> =>
  described(
    z.pipe(
      z.union([z.string().check(z.minLength(1)), z.number()]),
      z.transform((value) => String(value).slice(0, length)),
    ),
    `Cut to ${length} characters.`,
  );
const firstFour = <T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> =>
  described(
    z.pipe(
      z.array(lenient(item)),
      z.transform((items) => items.slice(0, 4).filter((kept) => kept !== undefined)),
    ),
    'Only the first four count.',
  );
/** A field that null clears. An invalid value is ignored, as if the field were absent. */
const clearable = <T>(
  schema: z.ZodMiniType<T>,
): z.ZodMiniCatch<z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniType<T>>>> => lenient(z.nullable(schema));

const quota = z.object({
  name: z.catch(truncated(6), ''),
  left_pct: clamped(0, 100),
  resets_at: lenient(z.number()),
});
const age = lenient(described(clamped(0, 30 * 86_400), 'Seconds ago; only with X-Busybar-Mirror: 1.'));

/** The fields that keep their value until a later report changes them. */
export const keptFields = {
  label: clearable(truncated(64)),
  label_color: clearable(z.string().check(z.regex(/^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$/))),
  context_pct: clearable(clamped(0, 100)),
  quotas: clearable(firstFour(quota)),
  badges: clearable(firstFour(truncated(12))),
  ttl_s: lenient(clamped(10, 30 * 86_400)),
  host: lenient(truncated(64)),
  host_tag: clearable(truncated(9)),
  cwd: lenient(truncated(300)),
};

export const reportSchema = z.object({
  source: truncated(32),
  session_id: truncated(128),
  state: z.nullish(z.enum(V1_STATES)),
  ...keptFields,
  ended: described(z.optional(z.unknown()), 'Anything true removes the session.'),
  rev: lenient(described(z.number(), 'A lower one than the last is dropped; only with X-Busybar-Mirror: 1.')),
  lease_s: lenient(clamped(10, 900)),
  focus_age_s: age,
  state_age_s: age,
  active_age_s: age,
});
export type V1Report = z.infer<typeof reportSchema>;

export const hookSchema = z.object({ session_id: z.catch(truncated(128), 'unknown'), cwd: keptFields.cwd });

const limit = lenient(z.object({ used_percentage: z.number(), resets_at: lenient(z.number()) }));
export const statusLineSchema = z.extend(hookSchema, {
  model: lenient(z.object({ display_name: lenient(z.string()), id: lenient(z.string()) })),
  effort: lenient(z.object({ level: z.string() })),
  context_window: lenient(
    z.object({ used_percentage: lenient(z.number()), remaining_percentage: lenient(z.number()) }),
  ),
  rate_limits: lenient(z.object({ five_hour: limit, seven_day: limit })),
});

const text = z.nullable(z.string());
const number = z.nullable(z.number());

export const statusSchema = z.object({
  source: text,
  state: z.enum(V1_STATES),
  label: text,
  label_color: text,
  context_pct: number,
  quotas: z.nullable(z.array(z.object({ name: z.string(), left_pct: z.number() }))),
  badges: z.optional(z.nullable(z.array(z.string()))),
  host: z.optional(text),
  host_tag: z.optional(text),
  age_s: number,
});

export const healthSchema = z.record(
  described(z.string(), '<source>:<session_id>'),
  z.object({
    source: z.string(),
    state: z.enum(V1_STATES),
    state_ts: z.number(),
    last_active: z.number(),
    focus_ts: z.number(),
    host: text,
    host_tag: text,
  }),
);

export const hubSchema = z.object({
  ok: z.literal(true),
  instance: described(z.string(), 'New with each start.'),
  role: z.enum(['local', 'hub', 'standby']),
  style: z.string(),
  render_mode: z.string(),
  device_ok: described(
    z.nullable(z.boolean()),
    'Null until the Bar has been tried. A screen in use counts as reached.',
  ),
  device_error: text,
  has_device: described(z.boolean(), 'A Bar is set up on this computer.'),
  rendering: z.boolean(),
});
export type HubInfo = z.infer<typeof hubSchema>;

export const standbySchema = z.object({
  hub: z.string(),
  up: z.boolean(),
  takeover: z.boolean(),
  rendering: z.boolean(),
  queued: z.number(),
  failures: z.number(),
  last_ok_age_s: number,
  hub_instance: text,
  hub_style: text,
  hub_device_ok: z.nullable(z.boolean()),
  last_error: text,
  rejected: z.boolean(),
  legacy_hub: z.boolean(),
  disabled: z.boolean(),
});
export type StandbyInfo = z.infer<typeof standbySchema>;
