// Pure edits of the hook entries in a settings file, in any agent's `HookFormat`.
import { isDeepStrictEqual } from 'node:util';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { Failure } from '../../core/base/errors.ts';
import { shellQuote } from '../../core/base/shell-quote.ts';
import type { HookFormat, Subscription } from '../../hooks/agent.ts';
import { hookReplyFor } from '../../hooks/agents.ts';
import { append, remove } from './json-edit.ts';

const BOM = '\ufeff';

const objectSchema = z.record(z.string(), z.unknown());
const groupSchema = z.object({ hooks: z.array(z.unknown()) });
const entrySchema = z.object({ command: z.string() });

type Hooks = Record<string, unknown>;
export type CommandTest = (command: string) => boolean;

export interface HookEdit {
  format: HookFormat;
  /** Maps each event to the item that its list should contain. */
  wanted: Map<string, object>;
  /** Recognises the entries that are ours to remove. */
  isOurs: CommandTest;
  /** Keys to leave in place when they end up empty. */
  emptyKeys: string[];
}

/**
 * The command that an agent runs as its hook. It first tests for the launcher, so that the agent shows no
 * error where the settings exist without the launcher, as with synced dotfiles.
 */
export function hookCommand(launcher: string, agent: string, event?: string): string {
  const call = `${shellQuote(launcher)} hook ${agent}${event ? ` ${event}` : ''}`;
  const reply = hookReplyFor(agent);
  if (reply) return `[ ! -x ${shellQuote(launcher)} ] && printf %s ${shellQuote(reply)} || ${call}`;
  return `[ ! -x ${shellQuote(launcher)} ] || ${call}`;
}

/** Recognises claudebar's hook commands for an agent, including any left by an install into another home. */
export function isHookOf(agent: string): CommandTest {
  return (command) => new RegExp(`/bin/claudebar['"]? hook ${agent}( \\w+)?$`).test(command);
}

export function itemsFor(
  launcher: string,
  agent: string,
  subscriptions: Subscription[],
  { isFlat, entryFields }: HookFormat,
): Map<string, object> {
  const itemFor = ({ event, matcher }: Subscription): object => {
    const command = hookCommand(launcher, agent, isFlat ? event : undefined);
    const entry = { type: 'command', command, ...entryFields };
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
  path: (string | number)[];
}

/**
 * Finds the matching entries. Each path points to the entry's whole group, unless the group has other entries
 * too.
 */
function locate(text: string, matches: CommandTest, format: HookFormat): Located[] {
  return Object.entries(hooksIn(text, format) ?? {}).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item: unknown, itemIndex) => {
      const entries = groupSchema.safeParse(item).data?.hooks ?? (format.isFlat ? [item] : []);
      return entries.flatMap((entry, index) => {
        if (!matches(entrySchema.safeParse(entry).data?.command ?? '')) return [];
        const path = [format.section, event, itemIndex, ...(entries.length > 1 ? ['hooks', index] : [])];
        return [{ event, item, path }];
      });
    }),
  );
}

export function eventsWith(text: string, matches: CommandTest, format: HookFormat): string[] {
  return locate(text, matches, format).map(({ event }) => event);
}

/**
 * Edits the text so that our entries are exactly the wanted items. Entries that are already right are not
 * moved.
 */
export function withHooks(text: string, edit: HookEdit, file: string): string {
  const { format, wanted, isOurs } = edit;
  const isUnwanted = ({ event, item }: Located, index: number, all: Located[]): boolean =>
    !isDeepStrictEqual(item, wanted.get(event)) || all.findIndex((other) => other.event === event) < index;

  let json = withoutBom(text);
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
