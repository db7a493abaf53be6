// What the BUSY Bar's small display needs to know about a session, besides the other fields of its row.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';

export const COLOUR = /^#[0-9a-fA-F]{6}$/;

export const busyBarHintsSchema = lazy(() => {
  const text = (length: number): z.ZodMiniType<string, string> =>
    z.pipe(
      z.string(),
      z.transform((given) => excerpt(given.slice(0, length)) ?? ''),
    );
  return z.object({
    /** The session is working, with no tool running. */
    isThinking: z.boolean(),
    /**
     * When the user last prompted the session, in milliseconds after its `since`, so that it does not depend
     * on any one machine's clock. It is negative for a prompt before `since`.
     */
    talkedAfter: z.number().check(z.gte(-1e13), z.lte(1e10)),
    /** How much is left of each quota of the session's account, in percent. */
    quotas: z
      .array(z.object({ name: text(6), left: z.number().check(z.gte(0), z.lte(100)) }))
      .check(z.maxLength(4)),
    /** The tag of the session's computer: a colour, or a letter or two. */
    tag: z.nullable(text(7)),
    /** The colour in which to draw the model's name, or null to colour it by the effort level. */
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
