// What a session's latest turn has done.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';

export const CHECKS = ['build', 'lint', 'tests'] as const;
export const SHIPPING_STEPS = ['commit', 'push', 'deploy'] as const;

export const recapSchema = lazy(() => {
  const count = z.number().check(z.gte(0), z.lte(1e9), z.multipleOf(1));
  /**
   * `suspect`: the check was in a chain of commands that failed, so it may be the one that failed. `unknown`:
   * the check ran, but its result was hidden.
   */
  const outcome = z.optional(z.enum(['passed', 'failed', 'suspect', 'unknown']));
  return z.object({
    files: count,
    added: count,
    removed: count,
    /** Some of the turn was not read, so the counts are lower bounds. */
    isPartial: z.boolean(),
    checks: z.object({ build: outcome, lint: outcome, tests: outcome }),
    /** The checks that failed earlier and have since passed. */
    recovered: z.array(z.enum(CHECKS)).check(z.maxLength(CHECKS.length)),
    steps: z.array(z.enum(SHIPPING_STEPS)).check(z.maxLength(SHIPPING_STEPS.length)),
    tasks: z.nullable(z.object({ done: count, total: count })),
  });
});

export type Recap = z.infer<ReturnType<typeof recapSchema>>;
export type Check = (typeof CHECKS)[number];
export type ShippingStep = (typeof SHIPPING_STEPS)[number];
export type CheckOutcome = NonNullable<Recap['checks'][Check]>;

export interface ToolInProgress {
  verb:
    | 'editing'
    | 'reading'
    | 'searching'
    | 'browsing'
    | 'building'
    | 'testing'
    | 'running'
    | 'using'
    | 'delegating';
  subject: string | null;
}

/** A turn's recap, together with details that only the session's own machine needs. */
export interface Activity {
  recap: Recap;
  /** When the turn began, or null if that part of the transcript was not read. */
  startedAt: number | null;
  /**
   * The turn has already ended once, so any current work, such as /compact or the return of a background
   * shell, follows an idle gap.
   */
  hasEnded: boolean;
  /** When the session or one of its subagents last wrote to its transcript. */
  lastAt: number;
  /** How much of the turn was spent waiting for the user. */
  waited: number;
  longestPause: number;
  /** The tool call that has no result yet. */
  doing: ToolInProgress | null;
  runningSubagents: number;
}

/**
 * The checks to show as failing. Of several suspects, one has certainly failed. A single suspect is left out,
 * because another command in its chain may be what failed.
 */
export function failingIn({ checks }: Recap): Check[] {
  const failed = CHECKS.filter((check) => checks[check] === 'failed');
  if (failed.length > 0) return failed;
  const suspects = CHECKS.filter((check) => checks[check] === 'suspect');
  return suspects.length > 1 ? suspects : [];
}
