// What the live board is to show, and what it has shown.
import type { Choice } from '../../core/model/answer.ts';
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
  /** How many lines of an answerable request have been in view, from its start with none skipped. */
  linesShown?: number;
  hasShownAll?: boolean;
  /** The request that has just been answered. It is set until there is a next one to show. */
  answeredId?: string;
  /** The request is shown because the one before it was answered. */
  isNext?: boolean;
  /** The answers to the earlier questions, and the options that are ticked in the current one. */
  choices?: Choice[];
  ticked?: number[];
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
  /** For a peek, how much of it has been in view now. */
  progress?: Pick<PeekView, 'linesShown' | 'hasShownAll'>;
}

/** The user did not open the request on show, so no key answers it until they say that they mean to. */
export function isLocked({ hasChanged, isNext, answeredId }: PeekView): boolean {
  return Boolean(hasChanged || isNext || answeredId);
}

/** Cuts or pads the lines to exactly this many. */
export function filled(lines: string[], count: number): string[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => lines[index] ?? '');
}
