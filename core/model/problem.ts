import type { SettingKey } from '../config/settings.ts';

type ProblemKind =
  /** A setting has a value that it does not accept. `assignment` is KEY=value, with any secret masked. */
  | { kind: 'invalidSetting'; setting: SettingKey; assignment: string }
  /** Anything else that is wrong with the config file. */
  | { kind: 'badConfig' }
  | { kind: 'damagedFile' }
  /** Reading one of the board's sources threw an exception. */
  | { kind: 'readFailed' };

/** Something that is wrong with claudebar itself, shown as a row. Logic goes by `kind`, never by the words. */
export type Problem = ProblemKind & { what: string; remedy: string };
