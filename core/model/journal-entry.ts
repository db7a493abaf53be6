import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { summarySchema, timeSchema } from './known-session.ts';

/** A longer time without a refresh is a gap in the history. */
export const GAP_AFTER_MS = 60_000;

/** One line of the journal. `at` is the time of the refresh that wrote it, or else of the session's end. */
export const journalEntrySchema = lazy(() => {
  const at = timeSchema();
  return z.discriminatedUnion('type', [
    z.object({ type: z.literal('state'), at, session: summarySchema() }),
    z.object({ type: z.literal('ended'), at, key: z.string(), wasOpen: z.boolean() }),
    /** Nothing read the board between `from` and `at`. */
    z.object({ type: z.literal('gap'), at, from: at }),
  ]);
});

export type JournalEntry = z.infer<ReturnType<typeof journalEntrySchema>>;
