// Pure edits of a settings file of the shape {"hooks": {Event: [{"matcher", "hooks": [{"command"}]}]}}.
import { isDeepStrictEqual } from 'node:util';
import { type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { Failure } from '../../core/errors.ts';
import { shellQuote } from '../../core/shell.ts';
import type { Subscription } from '../../hooks/agent.ts';
import { append, remove } from './json-edit.ts';

const TIMEOUT_SECONDS = 5;
const BOM = '\ufeff';

const settingsSchema = z.object({ hooks: z.optional(z.record(z.string(), z.unknown())) });
const groupSchema = z.object({ hooks: z.array(z.unknown()) });
const entrySchema = z.object({ command: z.string() });

type Hooks = Record<string, unknown>;
export type CommandTest = (command: string) => boolean;

export interface HookEdit {
  command: string;
  subscriptions: Subscription[];
  /** Recognises the entries that are ours to remove. */
  isOurs: CommandTest;
  /** Keys to leave in place when they end up empty. */
  emptyKeys: string[];
}

/** The guard keeps the agent quiet where the settings outlive the launcher, as synced dotfiles do. */
export function hookCommand(launcher: string, agent: string): string {
  return `[ ! -x ${shellQuote(launcher)} ] || ${shellQuote(launcher)} hook ${agent}`;
}

/** Also recognises what an install into another home left behind. */
export function isHookOf(agent: string): CommandTest {
  return (command) => new RegExp(`/bin/claudebar['"]? hook ${agent}$`).test(command);
}

function jsonIn(text: string): string {
  return text.replace(BOM, (mark, offset) => (offset === 0 ? '' : mark));
}

export function assertParses(text: string, file: string): void {
  const errors: ParseError[] = [];
  parseTree(jsonIn(text), errors, { disallowComments: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset + 1).split('\n').length;
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B(?=[A-Z])/g, ' ')
      .toLowerCase();
    throw new Failure(`${file} is not valid JSON (line ${line}: ${cause}); correct it and try again.`);
  }
  if (!settingsSchema.safeParse(JSON.parse(jsonIn(text).trim() || '{}')).success) {
    throw new Failure(
      `${file} must hold a JSON object whose "hooks" is an object too; correct it and try again.`,
    );
  }
}

function hooksIn(text: string): Hooks | undefined {
  return settingsSchema.parse(JSON.parse(jsonIn(text).trim() || '{}')).hooks;
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

export function emptyKeysIn(text: string): string[] {
  const hooks = hooksIn(text);
  if (!hooks) return [];
  const events = Object.keys(hooks);
  return events.length === 0 ? ['hooks'] : events.filter((event) => isEmptyList(hooks[event]));
}

interface Located {
  event: string;
  group: unknown;
  path: (string | number)[];
}

/** Where the matching entries are: the whole group, unless it holds someone else's entry too. */
function locate(text: string, matches: CommandTest): Located[] {
  return Object.entries(hooksIn(text) ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((group: unknown, groupIndex) => {
      const entries = groupSchema.safeParse(group).data?.hooks ?? [];
      return entries.flatMap((entry, index) => {
        if (!matches(entrySchema.safeParse(entry).data?.command ?? '')) return [];
        const path = ['hooks', event, groupIndex, ...(entries.length > 1 ? ['hooks', index] : [])];
        return [{ event, group, path }];
      });
    }),
  );
}

export function eventsWith(text: string, matches: CommandTest): string[] {
  return locate(text, matches).map(({ event }) => event);
}

/** Leaves exactly the subscriptions as our entries. Those that are already right stay where they are. */
export function withHooks(text: string, edit: HookEdit, file: string): string {
  const groupFor = ({ matcher }: Subscription): object => ({
    ...(matcher && { matcher }),
    hooks: [{ type: 'command', command: edit.command, timeout: TIMEOUT_SECONDS }],
  });
  const wanted = new Map(
    edit.subscriptions.map((subscription) => [subscription.event, groupFor(subscription)]),
  );
  const isUnwanted = ({ event, group }: Located, index: number, all: Located[]): boolean =>
    !isDeepStrictEqual(group, wanted.get(event)) || all.findIndex((other) => other.event === event) < index;

  let json = jsonIn(text).trim() || wanted.size === 0 ? jsonIn(text) : '{}\n';
  const touched = new Set<string>();
  for (let unwanted; (unwanted = locate(json, edit.isOurs).find(isUnwanted));) {
    json = remove(json, unwanted.path);
    touched.add(unwanted.event);
  }
  const present = eventsWith(json, edit.isOurs);
  for (const [event, group] of wanted)
    if (!present.includes(event)) json = withGroup(json, event, group, file);
  return (text.startsWith(BOM) ? BOM : '') + withoutEmptied(json, [...touched], edit.emptyKeys);
}

function withGroup(json: string, event: string, group: object, file: string): string {
  const hooks = hooksIn(json);
  if (!hooks) return append(json, [], { [event]: [group] }, 'hooks');
  if (!(event in hooks)) return append(json, ['hooks'], [group], event);
  if (Array.isArray(hooks[event])) return append(json, ['hooks', event], group);
  throw new Failure(`"hooks.${event}" in ${file} must be a list; correct it and try again.`);
}

function withoutEmptied(json: string, touched: string[], keep: string[]): string {
  const emptied = touched.filter((event) => !keep.includes(event) && isEmptyList(hooksIn(json)?.[event]));
  const tidied = emptied.reduce((sofar, event) => remove(sofar, ['hooks', event]), json);
  const isBare = emptied.length > 0 && Object.keys(hooksIn(tidied) ?? {}).length === 0;
  return isBare && !keep.includes('hooks') ? remove(tidied, ['hooks']) : tidied;
}
