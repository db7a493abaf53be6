// Answers a completion script: what the word under the cursor could become. It only ever reads.
import { type Command, Help } from 'commander';
import { readBoard } from '../../board/read.ts';
import { settingNamed } from '../../core/config/names.ts';
import type { Setting } from '../../core/config/setting-kinds.ts';
import { SETTING_KEYS, SETTINGS } from '../../core/config/settings.ts';
import type { System } from '../../core/system/system.ts';
import { agentNames } from '../../hooks/agents.ts';
import { STATE_WORDS } from '../../hooks/report/translate.ts';
import { isInternal } from '../help.ts';
import { endedSessions } from '../sessions/find.ts';
import { argumentAt, optionNamed, type Position, positionAfter } from './position.ts';
import type { Shell } from './scripts.ts';
import { suggestSessions } from './sessions.ts';

export interface Suggestion {
  /** Never holds a character that a shell would act on, so the scripts need not quote it. */
  word: string;
  description?: string;
}

/** The shell completes paths itself. */
type Answer = Suggestion[] | 'files' | 'folders';

const SNOOZE_TIMES = ['15m', '1h', '4h', '1d', 'off'];

function plain(words: readonly string[] = []): Suggestion[] {
  return words.map((word) => ({ word }));
}

function beginningWith(typed: string, suggestions: Suggestion[]): Suggestion[] {
  return suggestions.filter(({ word }) => word.toLowerCase().startsWith(typed.toLowerCase()));
}

function valuesOfSetting(name = ''): Suggestion[] {
  const key = settingNamed(name);
  const setting: Setting<unknown> | undefined = key && SETTINGS[key];
  return plain(setting?.choices ?? (setting && /^[\w+.]+$/.test(setting.default) ? [setting.default] : []));
}

/** Continues a list such as claude,codex with the agents that it lacks. */
function agentLists(typed: string): Suggestion[] {
  const chosen = typed.split(',').slice(0, -1);
  const names: string[] = agentNames();
  if (!chosen.every((name) => names.includes(name))) return [];
  const lists = names.filter((name) => !chosen.includes(name)).map((name) => [...chosen, name].join(','));
  return plain([...lists, 'auto']);
}

/** The values that commander does not know, by the command and the name of its argument or option. */
const VALUES: Record<string, (given: string[], typed: string) => Answer> = {
  'get key': settingNames,
  'set key': settingNames,
  'unset key': settingNames,
  'set value': ([name]) => valuesOfSetting(name),
  'snooze time': () => plain(SNOOZE_TIMES),
  'report state': () => plain([...STATE_WORDS.keys()]),
  'report cwd': () => 'folders',
  'report tty': () => 'files',
  'new folder': () => 'folders',
  'preview file': () => 'files',
  'screenshot file': () => 'files',
  'hook agent': () => plain(agentNames()),
  'install agents': (_, typed) => agentLists(typed),
  'install transport': () => valuesOfSetting('BUSYBAR_TRANSPORT').filter(({ word }) => word !== 'off'),
  'install style': () => valuesOfSetting('BUSYBAR_STYLE'),
};

function settingNames(): Suggestion[] {
  return SETTING_KEYS.map((word) => ({ word, description: SETTINGS[word].meaning }));
}

/** The internal commands are suggested only when no other begins with what is typed. */
function subcommandsOf(command: Command, typed: string): Suggestion[] {
  const suggest = (commands: Command[]): Suggestion[] =>
    beginningWith(
      typed,
      commands.map((each) => ({ word: each.name(), description: each.summary() || each.description() })),
    );
  const all = new Help().visibleCommands(command);
  const usual = suggest(all.filter((each) => !isInternal(each)));
  return usual.length > 0 ? usual : suggest(all);
}

function optionsOf(command: Command): Suggestion[] {
  return new Help()
    .visibleOptions(command)
    .flatMap(({ long, description }) => (long ? [{ word: long, description }] : []));
}

async function suggestAt(position: Position, typed: string, system: System): Promise<Answer> {
  const { command, given, option, takesOptions } = position;
  if (!option && takesOptions && typed.startsWith('-')) return beginningWith(typed, optionsOf(command));
  if (!option && command.commands.length > 0) return given.length === 0 ? subcommandsOf(command, typed) : [];
  const slot = option ?? argumentAt(position);
  if (!slot) return typed === '' && given.length === 0 ? optionsOf(command) : [];
  if (!option && slot.name() === 'session') {
    const loaded = await readBoard(system);
    return suggestSessions(command.name() === 'resume' ? endedSessions(loaded) : loaded, typed);
  }
  const values = VALUES[`${command.name()} ${slot.name()}`]?.(given, typed) ?? plain(slot.argChoices);
  return typeof values === 'string' ? values : beginningWith(typed, values);
}

/** As `suggestAt`, and also for a word such as --host=tmux, which zsh and fish pass whole. */
async function suggestWord(position: Position, typed: string, system: System): Promise<Answer> {
  const [, flag = '', value = ''] = /^(--[\w-]+)=(.*)$/.exec(typed) ?? [];
  const option = optionNamed(position.command, flag);
  if (!option?.required) return suggestAt(position, typed, system);
  const answer = await suggestAt({ ...position, option }, value, system);
  return typeof answer === 'string' ? [] : answer.map(({ word }) => ({ word: `${flag}=${word}` }));
}

function lineFor(shell: Shell, { word, description }: Suggestion): string {
  if (shell === 'bash' || !description) return word;
  // The `_describe` of zsh removes one level of backslashes.
  return shell === 'zsh' ? `${word}:${description.replaceAll('\\', '\\\\')}` : `${word}\t${description}`;
}

/** `words` are those after the program's name, and end with the one under the cursor, which may be empty. */
export async function complete(
  shell: Shell,
  words: string[],
  program: Command,
  system: System,
): Promise<string> {
  const unquoted = words.map((word) => word.replace(/^["']|["']$/g, ''));
  const position = positionAfter(unquoted.slice(0, -1), program);
  const answer = await suggestWord(position, unquoted.at(-1) ?? '', system);
  const lines =
    typeof answer === 'string' ? [answer] : ['words', ...answer.map((each) => lineFor(shell, each))];
  return `${lines.join('\n')}\n`;
}
