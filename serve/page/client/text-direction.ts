// Keeps code in the order in which it runs. A browser would show `cp א ב` with its two names exchanged.
import { element } from './dom.ts';

/** A run of letters from the blocks of Hebrew, Arabic and the other scripts that are written right to left. */
const RIGHT_TO_LEFT_WORD =
  /([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]+)/u;

/** Isolates each right-to-left word, so that it reads correctly and moves nothing around it. */
export function codeNodes(code: string): (Node | string)[] {
  return code
    .split(RIGHT_TO_LEFT_WORD)
    .map((part, index) => (index % 2 === 0 ? part : element('bdi', '', part)));
}
