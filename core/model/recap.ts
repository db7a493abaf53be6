// What a session's latest turn has done.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';

export const CHECKS = ['build', 'lint', 'tests'] as const;
export const STEPS = ['commit', 'push', 'deploy'] as const;

export const recapSchema = lazy(() => {
  const count = z.number().check(z.gte(0), z.lte(1e9), z.multipleOf(1));
  /** `suspect`: it was in a chain of commands that failed. `unknown`: it ran, and its result was hidden. */
  const outcome = z.optional(z.enum(['passed', 'failed', 'suspect', 'unknown']));
  return z.object({
    files: count,
    added: count,
    removed: count,
    /** Some of the turn was not read, so the counts are lower bounds. */
    isPartial: z.boolean(),
    checks: z.object({ build: outcome, lint: outcome, tests: outcome }),
    /** Those that pass now, after having failed. */
    recovered: z.array(z.enum(CHECKS)).check(z.maxLength(CHECKS.length)),
    steps: z.array(z.enum(STEPS)).check(z.maxLength(STEPS.length)),
    tasks: z.nullable(z.object({ done: count, total: count })),
  });
});

export type Recap = z.infer<ReturnType<typeof recapSchema>>;
export type Check = (typeof CHECKS)[number];
export type ShippingStep = (typeof STEPS)[number];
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

/** With what only the session's own machine needs. */
export interface Activity {
  recap: Recap;
  /** Null if the start of the turn was not read. */
  startedAt: number | null;
  /** The turn has ended once, so any work now, such as /compact or a shell's return, came after a rest. */
  hasEnded: boolean;
  lastAt: number;
  /** How much of the turn was spent waiting for the user. */
  waited: number;
  longestPause: number;
  /** The tool call that has no result yet. */
  doing: ToolInProgress | null;
  runningSubagents: number;
}

/** Of several suspects one has failed for sure. A single one shared its chain with some other command. */
export function failingIn({ checks }: Recap): Check[] {
  const [failed = [], suspects = []] = ['failed', 'suspect'].map((outcome) =>
    CHECKS.filter((check) => checks[check] === outcome),
  );
  return failed.length > 0 ? failed : suspects.length > 1 ? suspects : [];
}
