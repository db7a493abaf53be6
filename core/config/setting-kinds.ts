// The kinds of value that a setting can have.
import { normaliseShortcut } from './shortcut.ts';

export interface Setting<T> {
  default: string;
  meaning: string;
  /** The valid values, in words that complete the sentence "it must be …". */
  accepts: string;
  /** The valid values, if they can be listed. */
  choices?: string[];
  /** A second name that also works: the one that the setting has in the tool that it was adopted from. */
  alias?: string;
  /** The value is masked wherever settings are listed or named in a message. */
  isSecret?: true;
  /** Returns undefined for a value that is not accepted. */
  parse: (text: string) => T | undefined;
}

type Kind<T> = Pick<Setting<T>, 'accepts' | 'choices' | 'parse'>;

export function oneOf<const Word extends string>(...words: [Word, ...Word[]]): Kind<Word> {
  const accepts = `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
  return { accepts, choices: words, parse: (text) => words.find((word) => word === text.toLowerCase()) };
}

const YES = ['1', 'true', 'yes', 'on'];
const NO = ['0', 'false', 'no', 'off'];
export const flag: Kind<boolean> = {
  accepts: '1 or 0',
  choices: ['1', '0'],
  parse: (text) => {
    const word = text.toLowerCase();
    if (YES.includes(word)) return true;
    return NO.includes(word) ? false : undefined;
  },
};

export const amount: Kind<number> = {
  accepts: 'a number such as 2 or 0.5',
  parse: (text) => (/^(\d+(\.\d*)?|\.\d+)$/.test(text) ? Number(text) : undefined),
};

export const shortcut: Kind<string> = {
  accepts: 'modifiers and one key, such as CTRL+OPTION+CMD+C, but not CTRL or CMD alone with a letter',
  parse: (text) => (text === '' ? '' : normaliseShortcut(text)),
};

export const program: Kind<string> = { accepts: 'the name or path of a program', parse: (text) => text };

export function matching(pattern: RegExp, accepts: string): Kind<string> {
  return { accepts, parse: (text) => (pattern.test(text) ? text : undefined) };
}

export const url = matching(/^https?:\/\/\S+$/, 'an http or https URL');

export const secret = {
  ...matching(/^[\x21-\x7e]*$/, 'a key without spaces'),
  default: '',
  isSecret: true,
} as const;

export const secretUrl = {
  ...secret,
  ...matching(/^(https?:\/\/[\x21-\x7e]+)?$/, url.accepts),
} as const;

export const port: Kind<number> = {
  accepts: 'a port number',
  parse: (text) => (/^\d+$/.test(text) && Number(text) < 65_536 ? Number(text) : undefined),
};
