// A key press, as the live board's modes need it.
import type { Key } from 'node:readline';

export interface Press {
  /** The character, or else readline's name for the key. Return is ⏎, as in the table of actions. */
  name: string;
  /** What the key adds to a text that is being typed. */
  text: string;
}

export function pressOf(sequence: string | undefined, { name = '', ctrl, meta }: Key): Press {
  if (name === 'return' || name === 'enter') return { name: '⏎', text: '' };
  // readline reports Esc itself as a key with Alt held.
  if (ctrl || (meta && name !== 'escape')) return { name: '', text: '' };
  const text = sequence && !/\p{Cc}/u.test(sequence) ? sequence : '';
  // The character ⏎ is only text.
  return { name: text === '⏎' ? '' : text || name, text };
}

export function edited(typed: string, { name, text }: Press): string {
  return name === 'backspace' ? [...typed].slice(0, -1).join('') : typed + text;
}

/** How far a key moves or scrolls, if it does. */
export function stepOf({ name }: Press, page: number): number | undefined {
  const steps = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    pagedown: page,
    home: -Infinity,
    end: Infinity,
  };
  return new Map(Object.entries(steps)).get(name);
}
