// Edits of the hook entries in a TOML file, which change no byte of the rest. A TOML library would write the whole
// file anew without its comments, so the parser only finds our entries and checks the result.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { Failure, messageOf } from '../../core/base/errors.ts';
import type { HookFormat, Subscription } from '../../hooks/agent.ts';
import { parseToml } from '../../hooks/shared/toml.ts';
import { commandFor, type CommandTest } from './hook-commands.ts';
import type { HookEdit } from './hook-editor.ts';

const entrySchema = z.looseObject({ event: z.string(), command: z.string() });

type Entry = z.infer<typeof entrySchema>;

/** An entry of an inline list, on a line of its own as `withEntries` writes it. */
const INLINE_ENTRY = /\r?\n[ \t]*(\{(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^"'{}\n])*\}),?/g;
const BLANK_OR_COMMENT = /^\s*(?:#|$)/;

/** Undefined if the text is not valid TOML. */
function parseOrNothing(text: string): Record<string, unknown> | undefined {
  try {
    return parseToml(text);
  } catch {
    return undefined;
  }
}

function entriesIn(text: string, { section }: HookFormat): Entry[] {
  const items = parseOrNothing(text)?.[section];
  return Array.isArray(items) ? items.flatMap((item) => entrySchema.safeParse(item).data ?? []) : [];
}

export function assertParses(text: string, file: string, { section }: HookFormat): void {
  let items: unknown;
  try {
    items = parseToml(text)[section];
  } catch (error) {
    throw new Failure(`${file} cannot be edited, as ${messageOf(error)}`, 'correct it and try again');
  }
  if (items !== undefined && !Array.isArray(items))
    throw new Failure(
      `"${section}" in ${file} must be a list, written [[${section}]]`,
      'correct it and try again',
    );
}

export function emptyKeysIn(): string[] {
  return [];
}

export function isBlank(text: string): boolean {
  return text.trim() === '';
}

export function commandsIn(text: string, format: HookFormat): string[] {
  return entriesIn(text, format).map(({ command }) => command);
}

export function eventsWith(text: string, matches: CommandTest, format: HookFormat): string[] {
  return entriesIn(text, format).flatMap(({ event, command }) => (matches(command) ? event : []));
}

export function itemsFor(
  program: string,
  agent: string,
  subscriptions: Subscription[],
  { entryFields }: HookFormat,
): Map<string, object> {
  const command = commandFor(program, agent);
  return new Map(
    subscriptions.map(({ event, matcher }) => [
      event,
      { event, ...(matcher && { matcher }), command, ...entryFields },
    ]),
  );
}

export function withHooks(text: string, edit: HookEdit, file: string): string {
  const { format, wanted, isOurs } = edit;
  const hasWanted = (toml: string): boolean => {
    const ours = entriesIn(toml, format).filter(({ command }) => isOurs(command));
    return (
      ours.length === wanted.size && ours.every((entry) => isDeepStrictEqual(entry, wanted.get(entry.event)))
    );
  };
  if (hasWanted(text)) return text;
  const edited = withEntries(
    withoutInlineEntries(withoutTables(text, edit), edit),
    [...wanted.values()],
    format,
  );
  if (parseOrNothing(edited) && hasWanted(edited)) return edited;
  throw new Failure(
    `The "${format.section}" in ${file} are written in a way that claudebar cannot edit`,
    `give each a [[${format.section}]] table that holds no other settings, and try again`,
  );
}

/** The matches that are part of the file's structure. The text before one inside a string or a list does not parse. */
function findStatements(text: string, pattern: string): RegExpExecArray[] {
  const matches = [...text.matchAll(new RegExp(`(?<=^\ufeff?)[ \\t]*${pattern}`, 'gm'))];
  return matches.filter(({ index }) => parseOrNothing(text.slice(0, index)));
}

/** JSON's strings and numbers are TOML's too. */
function assignmentsOf(entry: object): string[] {
  return Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
}

/** The position after the list's opening bracket. A table may have a key of the same name, which is not it. */
function findInlineList(text: string, section: string): number | undefined {
  const [first] = findStatements(text, `${section}[ \\t]*=[ \\t]*\\[`);
  if (!first) return undefined;
  const before = text.slice(0, first.index);
  const definesSection = !parseToml(before)[section] && parseOrNothing(`${before}${first[0]}]`)?.[section];
  return definesSection ? first.index + first[0].length : undefined;
}

function withEntries(text: string, entries: object[], { section }: HookFormat): string {
  if (entries.length === 0) return text;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  // TOML allows no [[table]] for a list that is written inline.
  const start = findInlineList(text, section);
  if (start !== undefined) {
    const items = entries.map((entry) => `${eol}  { ${assignmentsOf(entry).join(', ')} },`).join('');
    return text.slice(0, start) + items + text.slice(start);
  }
  const tables = entries
    .map((entry) => [`[[${section}]]`, ...assignmentsOf(entry)].join(eol))
    .join(eol + eol);
  if (text === '') return tables + eol;
  // The tables go before the last line break, so that the file ends as it did, with one or without.
  const end = text.endsWith(eol) ? text.length - eol.length : text.length;
  return text.slice(0, end) + eol + eol + tables + text.slice(end);
}

function withoutInlineEntries(text: string, { format, isOurs }: HookEdit): string {
  return text.replace(INLINE_ENTRY, (line, entry: string) => {
    const commands = commandsIn(`${format.section} = [${entry}]`, format);
    return commands.length === 1 && commands.every(isOurs) ? '' : line;
  });
}

/** Undoes `withEntries`. The last table goes first, so that the others keep their positions. */
function withoutTables(text: string, { format, isOurs }: HookEdit): string {
  const headers = findStatements(text, `\\[\\[[ \\t]*${format.section}[ \\t]*\\]\\]`);
  return headers.reduceRight((edited, { index }) => {
    const table = tableAt(edited, index);
    if (!commandsIn(table, format).some(isOurs)) return edited;
    const before = edited.slice(0, index);
    const after = linesToKeep(table, format) + edited.slice(index + table.length);
    return before === ''
      ? after.replace(/^(?:\r?\n){1,2}/, '')
      : before.replace(/(?:\r?\n){1,2}$/, '') + after;
  }, text);
}

/** The text from a table's header to the end of its last value. The comments below that belong to what follows. */
function tableAt(text: string, start: number): string {
  const [header = '', ...rest] = text.slice(start).split(/(?=\r\n)|(?<!\r)(?=\n)/);
  const next = rest.findIndex((line) => line.trimStart().startsWith('['));
  const body = next < 0 ? rest : rest.slice(0, next);
  return header + body.slice(0, body.findLastIndex((line) => !BLANK_OR_COMMENT.test(line)) + 1).join('');
}

/** What the user has written into one of our tables, as by adding a line at the end of the file. */
function linesToKeep(table: string, { entryFields }: HookFormat): string {
  const ourKeys = ['event', 'matcher', 'command', ...Object.keys(entryFields)];
  const lines = table.match(/\r?\n[^\r\n]*/g) ?? [];
  return lines.filter((line) => !ourKeys.includes(/^\s*(\w+)\s*=/.exec(line)?.[1] ?? '')).join('');
}
