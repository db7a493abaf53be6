// Edits of the hook entries in a JSON file, in any agent's `HookFormat`.
import { isDeepStrictEqual } from 'node:util';
import { type JSONPath, parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { Failure } from '../../core/base/errors.ts';
import { type HookFormat, type Subscription, WAIT_ARGUMENT } from '../../hooks/agent.ts';
import { commandFor, type CommandTest } from './hook-commands.ts';
import type { HookEdit } from './hook-editor.ts';
import { append, remove, replaceRaw } from './json-edit.ts';

const BOM = '\ufeff';
const VERSION_KEY = 'version';

const objectSchema = z.record(z.string(), z.unknown());
const groupSchema = z.object({ hooks: z.array(z.unknown()) });

type Hooks = Record<string, unknown>;

export function itemsFor(
  program: string,
  agent: string,
  subscriptions: Subscription[],
  { isFlat, entryFields, commandKey = 'command' }: HookFormat,
): Map<string, object> {
  const itemFor = ({ event, matcher, waitsWith }: Subscription): object => {
    const argument = isFlat ? event : waitsWith && WAIT_ARGUMENT;
    const entry = {
      type: 'command',
      [commandKey]: commandFor(program, agent, argument),
      ...entryFields,
      ...waitsWith,
    };
    return isFlat ? entry : { ...(matcher && { matcher }), hooks: [entry] };
  };
  return new Map(subscriptions.map((subscription) => [subscription.event, itemFor(subscription)]));
}

function commandOf(entry: unknown, { commandKey = 'command' }: HookFormat): string | undefined {
  return z.string().safeParse(objectSchema.safeParse(entry).data?.[commandKey]).data;
}

function withoutBom(text: string): string {
  return text.replace(BOM, (mark, offset) => (offset === 0 ? '' : mark));
}

export function assertParses(text: string, file: string, { section, allowsComments }: HookFormat): void {
  const errors: ParseError[] = [];
  const value: unknown = parse(withoutBom(text), errors, {
    disallowComments: !allowsComments,
    allowEmptyContent: true,
  });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset + 1).split('\n').length;
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B(?=[A-Z])/g, ' ')
      .toLowerCase();
    throw new Failure(`${file} is not valid JSON (line ${line}: ${cause})`, 'correct it and try again');
  }
  if (!z.optional(z.object({ [section]: z.optional(objectSchema) })).safeParse(value).success) {
    throw new Failure(
      `${file} must hold a JSON object whose "${section}" is an object too`,
      'correct it and try again',
    );
  }
}

function settingsIn(text: string): Record<string, unknown> {
  return objectSchema.safeParse(parse(withoutBom(text))).data ?? {};
}

function hooksIn(text: string, { section }: HookFormat): Hooks | undefined {
  return objectSchema.safeParse(settingsIn(text)[section]).data;
}

export function isBlank(text: string): boolean {
  return text.trim() === '{}';
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

export function emptyKeysIn(text: string, format: HookFormat): string[] {
  const version = format.version && VERSION_KEY in settingsIn(text) ? [VERSION_KEY] : [];
  const hooks = hooksIn(text, format);
  if (!hooks) return version;
  const events = Object.keys(hooks);
  const empty = events.length === 0 ? [format.section] : events.filter((event) => isEmptyList(hooks[event]));
  return [...version, ...empty];
}

interface Located {
  event: string;
  item: unknown;
  path: JSONPath;
  command: string;
  commandPath: JSONPath;
}

/**
 * Finds the matching entries. Each path points to the entry's whole group, unless the group has other entries
 * too.
 */
function locate(text: string, matches: CommandTest, format: HookFormat): Located[] {
  return Object.entries(hooksIn(text, format) ?? {}).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item: unknown, itemIndex) => {
      const group = groupSchema.safeParse(item).data?.hooks;
      const entries = group ?? (format.isFlat ? [item] : []);
      return entries.flatMap((entry, index) => {
        const command = commandOf(entry, format) ?? '';
        if (!matches(command)) return [];
        const itemPath = [format.section, event, itemIndex];
        const entryPath = group ? [...itemPath, 'hooks', index] : itemPath;
        const path = entries.length > 1 ? entryPath : itemPath;
        return [{ event, item, path, command, commandPath: [...entryPath, format.commandKey ?? 'command'] }];
      });
    }),
  );
}

export function eventsWith(text: string, matches: CommandTest, format: HookFormat): string[] {
  return locate(text, matches, format).map(({ event }) => event);
}

export function commandsIn(text: string, format: HookFormat): string[] {
  return locate(text, () => true, format).map(({ command }) => command);
}

/** Gives our entries the wanted command where they stand, so that the entries after them keep their place. */
function withCurrentCommands(json: string, { format, wanted, isOurs, isSettled }: HookEdit): string {
  return locate(json, isOurs, format).reduce((edited, { event, command, commandPath }) => {
    const item = wanted.get(event);
    const current = commandOf(groupSchema.safeParse(item).data?.hooks[0] ?? item, format);
    if (current === undefined || current === command || isSettled?.(command)) return edited;
    return replaceRaw(edited, commandPath, JSON.stringify(current));
  }, json);
}

/** Entries that are already right are not moved. */
export function withHooks(text: string, edit: HookEdit, file: string): string {
  const { format, wanted, isOurs, isSettled } = edit;
  const isRight = ({ event, item, command }: Located): boolean =>
    wanted.has(event) && (isSettled?.(command) || isDeepStrictEqual(item, wanted.get(event)));
  const isUnwanted = (found: Located, index: number, all: Located[]): boolean =>
    !isRight(found) || all.findIndex((other) => other.event === found.event) < index;

  let json = withCurrentCommands(withoutBom(text), edit);
  if (wanted.size > 0 && parse(json) === undefined) json = `${json.trim() && `${json}\n`}{}\n`;
  if (wanted.size > 0) json = withVersion(json, format);
  const touched = new Set<string>();
  // Each removal shifts the paths of later entries, so they are located again every time.
  const findUnwanted = (): Located | undefined => locate(json, isOurs, format).find(isUnwanted);
  for (let unwanted = findUnwanted(); unwanted; unwanted = findUnwanted()) {
    json = remove(json, unwanted.path);
    touched.add(unwanted.event);
  }
  const present = eventsWith(json, isOurs, format);
  for (const [event, item] of wanted)
    if (!present.includes(event)) json = withItem(json, event, item, format, file);
  return (
    (text.startsWith(BOM) ? BOM : '') + withoutOurVersion(withoutEmptied(json, [...touched], edit), edit)
  );
}

/**
 * The version comes with a file's first hook and goes with its last. While the user has hooks in the file it is
 * left as it is, since it decides whether those run too.
 */
function withVersion(json: string, format: HookFormat): string {
  const isNeeded =
    format.version && !(VERSION_KEY in settingsIn(json)) && commandsIn(json, format).length === 0;
  return isNeeded ? append(json, [], format.version, VERSION_KEY) : json;
}

function withoutOurVersion(json: string, { format, emptyKeys }: HookEdit): string {
  const isOurs = format.version && !emptyKeys.includes(VERSION_KEY) && VERSION_KEY in settingsIn(json);
  return isOurs && commandsIn(json, format).length === 0 ? remove(json, [VERSION_KEY]) : json;
}

function withItem(json: string, event: string, item: object, format: HookFormat, file: string): string {
  const { section } = format;
  const hooks = hooksIn(json, format);
  if (!hooks) return append(json, [], { [event]: [item] }, section);
  if (!(event in hooks)) return append(json, [section], [item], event);
  if (Array.isArray(hooks[event])) return append(json, [section, event], item);
  throw new Failure(`"${section}.${event}" in ${file} must be a list`, 'correct it and try again');
}

function withoutEmptied(json: string, touched: string[], { format, emptyKeys }: HookEdit): string {
  const { section } = format;
  const emptied = touched.filter(
    (event) => !emptyKeys.includes(event) && isEmptyList(hooksIn(json, format)?.[event]),
  );
  const tidied = emptied.reduce((edited, event) => remove(edited, [section, event]), json);
  const isBare = emptied.length > 0 && Object.keys(hooksIn(tidied, format) ?? {}).length === 0;
  return isBare && !emptyKeys.includes(section) ? remove(tidied, [section]) : tidied;
}
