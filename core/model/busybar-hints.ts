// What a small display needs to know of a session, besides its row.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';

export const COLOUR = /^#[0-9a-f]{6}$/i;

export const busyBarHintsSchema = lazy(() => {
  const text = (length: number): z.ZodMiniType<string, string> =>
    z.pipe(
      z.string(),
      z.transform((given) => excerpt(given.slice(0, length)) ?? ''),
    );
  return z.object({
    /** Working, with no tool running. */
    isThinking: z.boolean(),
    /** When the user last talked to it, counted from `since`, so that it means the same on any clock. */
    talkedAfter: z.number().check(z.gte(-1e13), z.lte(1e10)),
    /** How much is left of its account's allowances, in percent. */
    quotas: z
      .array(z.object({ name: text(6), left: z.number().check(z.gte(0), z.lte(100)) }))
      .check(z.maxLength(4)),
    /** Its computer's mark: a colour, or a letter or two. */
    tag: z.nullable(text(7)),
    /** The colour of its model's name, where that is not its effort's. */
    tint: z.nullable(z.string().check(z.regex(COLOUR))),
  });
});

export type BusyBarHints = z.infer<ReturnType<typeof busyBarHintsSchema>>;

export const NO_BUSYBAR_HINTS: BusyBarHints = {
  isThinking: false,
  talkedAfter: 0,
  quotas: [],
  tag: null,
  tint: null,
};
