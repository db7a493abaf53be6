// What the live board is to show, and what it has shown.
import type { KeyHint } from '../../core/model/offers.ts';
import type { Screen } from './styled-line.ts';

/** The colour of the signs that something is out of view. */
export const SIGN_STYLE = '36';

export interface FullScreen extends Screen {
  rows: number;
}

/** The session whose whole request or last message is shown. */
export interface PeekView {
  key: string;
  top: number;
  /** The text is no longer the one that the user opened. */
  hasChanged?: boolean;
}

/** The list of keys covers the peek, which covers the rows. Each `top` is the index of its first line in view. */
export interface WatchView {
  selected: string;
  top?: number;
  isCompact?: boolean;
  filter?: string;
  isTypingFilter?: boolean;
  peek?: PeekView;
  help?: { top: number };
  /** A message to show in the footer, in place of the keys. */
  message: string | null;
  /** The question and the text typed so far, while an action is asking for text. */
  input: { prompt: string; text: string } | null;
  /** The actions' keys. */
  keyHints: KeyHint[];
}

export interface Frame {
  lines: string[];
  /** The keys of the sessions that show a digit, from 1 up. */
  numbered: string[];
  /** Where the part in view was scrolled to, which may differ from what was asked for. */
  top: number;
  /** How many lines of it fit. */
  pageLines: number;
}

/** Cuts or pads the lines to exactly this many. */
export function filled(lines: string[], count: number): string[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => lines[index] ?? '');
}
