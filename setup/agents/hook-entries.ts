// Pure edits of the hook entries in a settings file, in any agent's `HookFormat`.
import { isDeepStrictEqual } from 'node:util';
import { type JSONPath, parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { Failure } from '../../core/base/errors.ts';
import { type HookFormat, type Subscription, WAIT_ARGUMENT } from '../../hooks/agent.ts';
import { commandFor, type CommandTest } from './hook-commands.ts';
import { append, remove, replaceRaw } from './json-edit.ts';

const BOM = '\ufeff';

const objectSchema = z.record(z.string(), z.unknown());
const groupSchema = z.object({ hooks: z.array(z.unknown()) });
const entrySchema = z.object({ command: z.string() });

type Hooks = Record<string, unknown>;

export interface HookEdit {
  format: HookFormat;
  /** Maps each event to the item that its list should contain. */
  wanted: Map<string, object>;
  /** Recognises the entries that are ours to remove. */
  isOurs: CommandTest;
  /** Recognises those of our entries that stay as they are, if their event is wanted. */
  isSettled?: CommandTest;
  /** Keys to leave in place when they end up empty. */
  emptyKeys: string[];
}

/** `program` is the launcher as a shell word. */
export function itemsFor(
  program: string,
  agent: string,
  subscriptions: Subscription[],
  { isFlat, entryFields }: HookFormat,
): Map<string, object> {
  const itemFor = ({ event, matcher, waitsWith }: Subscription): object => {
    const argument = isFlat ? event : waitsWith && WAIT_ARGUMENT;
    const entry = {
      type: 'command',
      command: commandFor(program, agent, argument),
      ...entryFields,
      ...waitsWith,
    };
    return isFlat ? entry : { ...(matcher && { matcher }), hooks: [entry] };
  };
  return new Map(subscriptions.map((subscription) => [subscription.event, itemFor(subscription)]));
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

function hooksIn(text: string, { section }: HookFormat): Hooks | undefined {
  return objectSchema.safeParse(objectSchema.safeParse(parse(withoutBom(text))).data?.[section]).data;
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

export function emptyKeysIn(text: string, format: HookFormat): string[] {
  const hooks = hooksIn(text, format);
  if (!hooks) return [];
  const events = Object.keys(hooks);
  return events.length === 0 ? [format.section] : events.filter((event) => isEmptyList(hooks[event]));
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
        const command = entrySchema.safeParse(entry).data?.command ?? '';
        if (!matches(command)) return [];
        const itemPath = [format.section, event, itemIndex];
        const entryPath = group ? [...itemPath, 'hooks', index] : itemPath;
        const path = entries.length > 1 ? entryPath : itemPath;
        return [{ event, item, path, command, commandPath: [...entryPath, 'command'] }];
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
    const current = entrySchema.safeParse(groupSchema.safeParse(item).data?.hooks[0] ?? item).data?.command;
    if (current === undefined || current === command || isSettled?.(command)) return edited;
    return replaceRaw(edited, commandPath, JSON.stringify(current));
  }, json);
}

/**
 * Edits the text so that our entries are exactly the wanted items. Entries that are already right are not
 * moved.
 */
export function withHooks(text: string, edit: HookEdit, file: string): string {
  const { format, wanted, isOurs, isSettled } = edit;
  const isRight = ({ event, item, command }: Located): boolean =>
    wanted.has(event) && (isSettled?.(command) || isDeepStrictEqual(item, wanted.get(event)));
  const isUnwanted = (found: Located, index: number, all: Located[]): boolean =>
    !isRight(found) || all.findIndex((other) => other.event === found.event) < index;

  let json = withCurrentCommands(withoutBom(text), edit);
  if (wanted.size > 0 && parse(json) === undefined) json = `${json.trim() && `${json}\n`}{}\n`;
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
  return (text.startsWith(BOM) ? BOM : '') + withoutEmptied(json, [...touched], edit);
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
