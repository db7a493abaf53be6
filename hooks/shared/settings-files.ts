// Reads an agent's settings files for doctor. A project's files are not ours, so nothing in them may throw.
import path from 'node:path';
import { parse, type ParseError, type ParseOptions } from 'jsonc-parser';
import * as z from 'zod/mini';
import { codeOf, messageOf } from '../../core/base/errors.ts';
import { readUserText, statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import type { DoctorFinding } from '../agent.ts';

export const ASK_ADMINISTRATOR = "Ask your administrator to allow users' hooks";

/** One of the files whose settings an agent merges. Lists of layers have the one that wins last. */
export interface Layer<Values> {
  /** The file's path as doctor prints it. */
  name: string;
  /** Undefined if the file is missing or has a fault. */
  values?: Values;
  fault?: string;
}

/** Throws an error that names the line. It must not quote the file, which may hold secrets. */
export type Parser = (text: string) => unknown;

function parseJsonWith(options: ParseOptions, text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { ...options, allowEmptyContent: true });
  if (!errors[0]) return value;
  throw new Error(`it is not valid JSON at line ${text.slice(0, errors[0].offset + 1).split('\n').length}`);
}

export const parseStrictJson: Parser = (text) => parseJsonWith({ disallowComments: true }, text);
export const parseJsonWithComments: Parser = (text) => parseJsonWith({ allowTrailingComma: true }, text);

export function readLayer<Values>(
  file: string,
  parser: Parser,
  schema: z.ZodMiniType<Values>,
  { paths }: System,
): Layer<Values> {
  const name = withTilde(file, paths.userHome);
  try {
    // Only a regular file is opened, since reading a named pipe would never end.
    if (!statOf(file)?.isFile()) return { name };
    return { name, values: schema.safeParse(parser(readUserText(file) ?? '')).data };
  } catch (error) {
    return { name, fault: codeOf(error) ?? messageOf(error) };
  }
}

/** The administrator's two files, for Gemini CLI and its forks. `prefix` begins the variables that move them. */
export function systemSettingsFiles(
  dir: string,
  prefix: string,
  { env }: System,
): { defaults: string; overrides: string } {
  const overrides = env[`${prefix}_SYSTEM_SETTINGS_PATH`] || `${dir}/settings.json`;
  const defaults = env[`${prefix}_SYSTEM_DEFAULTS_PATH`] || `${path.dirname(overrides)}/system-defaults.json`;
  return { defaults, overrides };
}

/** The value that is in effect for one setting, with the file that it comes from. */
export function findInEffect<Values, Value>(
  layers: Layer<Values>[],
  pick: (values: Values) => Value | undefined,
): { name: string; value: Value } | undefined {
  return layers
    .flatMap(({ name, values }) => {
      const value = values && pick(values);
      return value === undefined ? [] : [{ name, value }];
    })
    .at(-1);
}

export function reportFaults(layers: Layer<unknown>[]): DoctorFinding[] {
  return layers
    .filter(({ fault }) => fault)
    .map(({ name, fault }) => ({
      level: 'note',
      what: `Doctor cannot tell what ${name} sets (${fault})`,
      remedy: 'Correct that file',
    }));
}

/** For an agent whose `disableAllHooks` turns every hook off. Of the `files`, the last that sets it decides. */
export function findDisabledHooks(files: string[], label: string, system: System): DoctorFinding[] {
  const schema = z.object({ disableAllHooks: z.boolean() });
  const layers = files.map((file) => readLayer(file, parseJsonWithComments, schema, system));
  const setting = findInEffect(layers, ({ disableAllHooks }) => disableAllHooks);
  if (!setting?.value) return reportFaults(layers);
  const what = `${setting.name} turns ${label}'s hooks off`;
  return [{ level: 'broken', what, remedy: 'Remove "disableAllHooks" from it' }];
}

/** One file is often in effect for several folders or config directories, and is reported once. */
export function withoutRepeats(findings: DoctorFinding[]): DoctorFinding[] {
  return [...new Map(findings.map((finding) => [`${finding.what} ${finding.remedy}`, finding])).values()];
}

/** Whether an environment variable turns something on. */
export function isSwitchedOn(value: unknown): boolean {
  return /^(1|true|yes|on)$/i.test(String(value).trim());
}

/** Matches the whole text against a pattern in which `*` stands for anything. */
export function matchesWildcard(text: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let from = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.startsWith(first) && text.slice(from).endsWith(last);
}
