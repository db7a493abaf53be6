// A text that is kept as the agent wrote it, with its line breaks, up to a limit. Unlike a row's one-line
// fields it is not cleaned for storage, so every surface cleans it for display.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';

const LARGEST_WHOLE_TEXT_BYTES = 16 * 1024;

export interface WholeText {
  text: string;
  /** The text has lost its end. */
  truncated: boolean;
}

/** Cuts between characters, to at most this many bytes of UTF-8. */
export function wholeText(text: string, bytes = LARGEST_WHOLE_TEXT_BYTES): WholeText {
  // One UTF-16 code unit takes at most three bytes.
  if (text.length * 3 <= bytes) return { text, truncated: false };
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return { text: text.slice(0, read), truncated: read < text.length };
}

/** Applies the limit again, to a text from another program or for a snapshot with little room. */
export function withinBytes<Text extends WholeText>(whole: Text, bytes = LARGEST_WHOLE_TEXT_BYTES): Text {
  const { text, truncated } = wholeText(whole.text, bytes);
  return { ...whole, text, truncated: truncated || whole.truncated };
}

export const wholeTextSchema = lazy(() =>
  z.pipe(
    z.object({ text: z.string(), truncated: z.boolean() }),
    z.transform((whole): WholeText => withinBytes(whole)),
  ),
);
