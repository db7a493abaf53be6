// The one table of settings: defaults, validation, the config template and the docs all come from it.
import { LANGUAGES } from './session.ts';
import { normaliseShortcut } from './shortcut.ts';

export interface Setting<T> {
  default: string;
  meaning: string;
  /** Completes "must be …". */
  accepts: string;
  /** Its name in the tool that it comes from. */
  alias?: string;
  /** Never shown in a list or a message. */
  isSecret?: true;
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
  accepts: 'modifiers and one key, such as CTRL+OPTION+CMD+C, but not CTRL or CMD alone with a letter',
  parse: (text) => (text === '' ? '' : normaliseShortcut(text)),
};

const program: Kind<string> = { accepts: 'the name or path of a program', parse: (text) => text };

function matching(pattern: RegExp, accepts: string): Kind<string> {
  return { accepts, parse: (text) => (pattern.test(text) ? text : undefined) };
}

const url = matching(/^https?:\/\/\S+$/, 'an http or https URL');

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
  BAR_LANGUAGE: {
    ...oneOf('auto', ...LANGUAGES),
    default: 'auto',
    meaning: "The board's language; auto follows the locale",
  },
  HIDE_DETAILS: {
    ...flag,
    default: '0',
    meaning: 'Keep titles, prompts and commands off the board and out of alerts, for screen sharing',
  },
  IDLE_ESCALATE_MINUTES: {
    ...amount,
    default: '0',
    meaning: 'Move a finished session to "needs you" once it has been unseen this long; 0 never does',
  },
  ALERT_NOTIFICATIONS: { ...flag, default: '1', meaning: 'Notify when a session becomes blocked or fails' },
  ALERT_SOUNDS: { ...flag, default: '0', meaning: 'Play a sound with each alert' },
  ALERT_ON_FINISH: { ...flag, default: '0', meaning: 'Also alert when a session finishes' },
  ALERT_REMINDER_MINUTES: {
    ...amount,
    default: '0',
    meaning: 'Repeat the alert this often while a session stays blocked; 0 never does',
  },
  STALL_SECONDS: {
    ...amount,
    default: '0',
    alias: 'CCBIT_STALL',
    meaning:
      'Call a working session stalled after this long a silence; 0 learns it for each project. CCBIT_STALL works too',
  },
  SHOW_UNATTENDED: { ...flag, default: '0', meaning: 'Also show runs that a script or an SDK host started' },
  MENU_SHORTCUT: {
    ...shortcut,
    default: 'CTRL+OPTION+CMD+C',
    meaning: 'Global hotkey that opens the menu in SwiftBar; empty for none',
  },
  NEXT_SHORTCUT: {
    ...shortcut,
    default: 'CTRL+OPTION+CMD+N',
    meaning: 'Global hotkey in SwiftBar for the next session that needs you; empty for none',
  },
  IDE_CMD: {
    ...program,
    default: '',
    meaning: 'JetBrains launcher that opens a project, such as idea; detected if empty',
  },
  TERMINAL_BUNDLE_ID: {
    ...matching(/^(\w[\w.-]*)?$/, 'a bundle id such as com.googlecode.iterm2'),
    default: '',
    meaning: "App to bring up when a session's own is not known, and the terminal for new sessions",
  },
  GLM_API_KEY: {
    ...matching(/^[\x21-\x7e]*$/, 'a key without spaces'),
    default: '',
    isSecret: true,
    meaning: "Your GLM Coding Plan's key, to show its quota; empty asks for nothing",
  },
  GLM_API_URL: {
    ...url,
    default: 'https://api.z.ai',
    meaning: "Where that key's API is; https://open.bigmodel.cn in mainland China",
  },
  UPDATE_CHECK_HOURS: {
    ...amount,
    default: '24',
    meaning: 'How often to ask for the newest release; 0 never does',
  },
  UPDATE_REPOSITORY: {
    ...matching(/^([\w-]+\/[\w.-]+)?$/, 'owner/name'),
    default: '',
    meaning: "The GitHub repository to ask, in place of the package's own",
  },
  UPDATE_API_URL: {
    ...url,
    default: 'https://api.github.com',
    meaning: "Where GitHub's API is",
  },
} satisfies Record<string, Setting<unknown>>;

export type SettingKey = keyof typeof SETTINGS;
export type Config = { [Key in SettingKey]: NonNullable<ReturnType<(typeof SETTINGS)[Key]['parse']>> };

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];

export function aliasOf(key: SettingKey): string {
  const setting: Setting<unknown> = SETTINGS[key];
  return setting.alias ?? key;
}

export function isSettingKey(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key);
}

export function masked(key: SettingKey, value: string): string {
  return value && 'isSecret' in SETTINGS[key] ? '…' : value;
}
