// The one table of settings: defaults, validation, the config template and the docs all come from it.
import { normaliseShortcut } from './shortcut.ts';

export interface Setting<T> {
  default: string;
  meaning: string;
  /** Completes "must be …". */
  accepts: string;
  /** Undefined for a value that is not accepted. */
  parse: (text: string) => T | undefined;
}

type Kind<T> = Pick<Setting<T>, 'accepts' | 'parse'>;

function oneOf<const Word extends string>(...words: [Word, ...Word[]]): Kind<Word> {
  const accepts = `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
  return { accepts, parse: (text) => words.find((word) => word === text.toLowerCase()) };
}

const YES = ['1', 'true', 'yes', 'on'];
const NO = ['0', 'false', 'no', 'off'];
const flag: Kind<boolean> = {
  accepts: '1 or 0',
  parse: (text) =>
    [...YES, ...NO].includes(text.toLowerCase()) ? YES.includes(text.toLowerCase()) : undefined,
};

const amount: Kind<number> = {
  accepts: 'a number such as 2 or 0.5',
  parse: (text) => (/^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined),
};

const shortcut: Kind<string> = {
  accepts: 'modifiers and one key, such as CTRL+OPTION+CMD+C, but not CTRL alone with a letter',
  parse: (text) => (text === '' ? '' : normaliseShortcut(text)),
};

const program: Kind<string> = { accepts: 'the name or path of a program', parse: (text) => text };

const bundleId: Kind<string> = {
  accepts: 'a bundle id such as com.googlecode.iterm2',
  parse: (text) => (/^(\w[\w.-]*)?$/.test(text) ? text : undefined),
};

export const SETTINGS = {
  BAR_STYLE: {
    ...oneOf('detailed', 'minimal', 'lights'),
    default: 'detailed',
    meaning:
      'What the menu bar shows: a count per state, a mark only when you are needed, or a mark per session',
  },
  BAR_SHOW_WORKING: { ...flag, default: '1', meaning: 'Include working sessions in the menu bar' },
  BAR_THEME: {
    ...oneOf('default', 'cow', 'shapes'),
    default: 'default',
    meaning: 'The marks for the five states; shapes needs no colour vision',
  },
  STALE_HOURS: {
    ...amount,
    default: '1',
    meaning: 'Fold sessions that have been ready for longer than this into a submenu; 0 never folds',
  },
  SHOW_UNATTENDED: { ...flag, default: '0', meaning: 'Also show runs that a script or an SDK host started' },
  MENU_SHORTCUT: {
    ...shortcut,
    default: 'CTRL+OPTION+CMD+C',
    meaning: 'Global hotkey that opens the menu in SwiftBar; empty for none',
  },
  IDE_CMD: { ...program, default: '', meaning: 'JetBrains launcher that opens a project, such as idea' },
  TERMINAL_BUNDLE_ID: {
    ...bundleId,
    default: '',
    meaning: "App to bring up when a session's own is not known",
  },
} satisfies Record<string, Setting<unknown>>;

export type SettingKey = keyof typeof SETTINGS;
export type Config = { [Key in SettingKey]: NonNullable<ReturnType<(typeof SETTINGS)[Key]['parse']>> };

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];

export function isSettingKey(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key);
}
