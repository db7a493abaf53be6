// Pure edits of the hook entries in a settings file, whichever language the file is in.
import type { HookFormat, Subscription } from '../../hooks/agent.ts';
import type { CommandTest } from './hook-commands.ts';
import * as json from './json-hooks.ts';
import * as toml from './toml-hooks.ts';

export interface HookEdit {
  format: HookFormat;
  /** Maps each event to the item that the file should have for it. */
  wanted: Map<string, object>;
  /** Recognises the entries that are ours to remove. */
  isOurs: CommandTest;
  /** Recognises those of our entries that stay as they are, if their event is wanted. */
  isSettled?: CommandTest;
  /** Keys to leave in place when they end up empty, or without a purpose. */
  emptyKeys: string[];
}

interface HookEditor {
  /** Throws a failure that names the cause, for a file that cannot be edited. */
  assertParses: (text: string, file: string, format: HookFormat) => void;
  emptyKeysIn: (text: string, format: HookFormat) => string[];
  commandsIn: (text: string, format: HookFormat) => string[];
  eventsWith: (text: string, matches: CommandTest, format: HookFormat) => string[];
  /** `program` is the launcher as a shell word. */
  itemsFor: (
    program: string,
    agent: string,
    subscriptions: Subscription[],
    format: HookFormat,
  ) => HookEdit['wanted'];
  /** Edits the text so that our entries are exactly the wanted items. */
  withHooks: (text: string, edit: HookEdit, file: string) => string;
  isBlank: (text: string) => boolean;
}

export function editorFor({ isToml }: HookFormat): HookEditor {
  return isToml ? toml : json;
}
