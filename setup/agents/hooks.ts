// Installs and removes the hooks of agents that run commands named in a settings file.
import fs from 'node:fs';
import type { HookFile } from '../../core/store/manifest.ts';
import { readText, statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import type { HookFormat, HookIntegration } from '../../hooks/agent.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';
import type { Change, SetupPlan } from '../plan.ts';
import { assertWritable, backUp, readExactly, saveUserFile } from '../user-file.ts';
import {
  assertParses,
  type CommandTest,
  emptyKeysIn,
  isHookOf,
  itemsFor,
  withHooks,
} from './hook-entries.ts';
import { statusLineIn, type StatusLineMode, theirStatusLine, withStatusLine } from './statusline-entry.ts';

/**
 * One agent, the config directories to work on, and what earlier installs recorded about those directories.
 */
export interface AgentInstall {
  agent: AgentName;
  dirs: string[];
  recorded: HookFile[];
  statusLine: StatusLineMode;
}

export type AgentPlan = SetupPlan & { hookFiles: HookFile[] };

const STATUS_LINE_NOTES = {
  ours: "Claude Code now has claudebar's status line. To go without it, install with --statusline off.",
  wrapped:
    "Your status line shows as before, and claudebar notes its figures. For claudebar's own, install with --statusline replace.",
  theirs: 'Your own status line is back.',
  none: "claudebar's status line is removed.",
};

export function readHookFile(file: string, format: HookFormat): string | undefined {
  const text = readExactly(file);
  assertParses(text ?? '', file, format);
  return text;
}

/** `isReplaced` recognises another tool's entries that ours take the place of. */
export async function planHooks(
  { agent, dirs, recorded, statusLine }: AgentInstall,
  integration: HookIntegration,
  system: System,
  isReplaced: CommandTest,
): Promise<AgentPlan> {
  const { label } = SETUPS[agent];
  const { format } = integration;
  const { version, subscriptions } = await integration.registration(system, dirs);
  const wanted = itemsFor(system.paths.launcher, agent, subscriptions, format);
  const isOurs: CommandTest = (found) => isHookOf(agent)(found) || isReplaced(found);

  const planned = dirs.map((configDir) => {
    const file = integration.file(configDir);
    const text = readHookFile(file, format);
    const known = recorded.find((entry) => entry.configDir === configDir);
    const { created, emptyKeys, replacedStatusLine } = known ?? {
      created: text === undefined,
      emptyKeys: emptyKeysIn(text ?? '', format),
    };
    const summary = `Register ${subscriptions.length} hooks for ${label}${version ? ` ${version}` : ''} in`;
    const edit = (before: string): string => {
      const hooked = withHooks(before, { format, wanted, isOurs, emptyKeys }, file);
      return integration.hasStatusLine
        ? withStatusLine(hooked, statusLine, system.paths.launcher, replacedStatusLine)
        : hooked;
    };
    const statusLineBefore = statusLineIn(text ?? '');
    const statusLineAfter = statusLineIn(edit(text ?? ''));
    const hookFile = {
      agent,
      configDir,
      created,
      emptyKeys,
      ...(statusLineAfter === 'ours' && {
        replacedStatusLine: theirStatusLine(text ?? '', replacedStatusLine),
      }),
    };
    return {
      hookFile,
      changes: planEdit(summary, file, format, edit, system),
      note: statusLineBefore === statusLineAfter ? undefined : STATUS_LINE_NOTES[statusLineAfter],
    };
  });
  const notFound = `${label} was not found, so its hooks suit any recent release. Once it is there, run claudebar install again.`;
  return {
    hookFiles: planned.map(({ hookFile }) => hookFile),
    changes: planned.flatMap(({ changes }) => changes),
    notes: [...(version === null ? [notFound] : []), ...new Set(planned.flatMap(({ note }) => note ?? []))],
  };
}

export function planHookRemoval(
  { agent, dirs, recorded }: AgentInstall,
  integration: HookIntegration,
  system: System,
): Change[] {
  const { format } = integration;
  // Uninstall ignores a file that does not contain our command, even if that file does not parse.
  const hasOurs = (file: string): boolean =>
    Boolean(statOf(file)?.isFile()) &&
    new RegExp(`claudebar\\S* (hook ${agent}|statusline)[" ]`).test(readText(file) ?? '');
  const hooked = dirs.filter((dir) => hasOurs(integration.file(dir)));
  const isLinked = hooked.some((dir) => fs.lstatSync(integration.file(dir)).isSymbolicLink());
  return hooked.flatMap((configDir) => {
    const file = integration.file(configDir);
    const known = recorded.find((entry) => entry.configDir === configDir);
    const removal = { format, wanted: new Map(), isOurs: isHookOf(agent), emptyKeys: known?.emptyKeys ?? [] };
    const edit = (before: string): string | undefined => {
      const withoutStatusLine = integration.hasStatusLine
        ? withStatusLine(before, 'off', '', known?.replacedStatusLine)
        : before;
      const after = withHooks(withoutStatusLine, removal, file);
      return known?.created && after.trim() === '{}' && !isLinked ? undefined : after;
    };
    return planEdit(`Remove the hooks for ${SETUPS[agent].label} from`, file, format, edit, system);
  });
}

/** `edit` returns undefined to have the file deleted. */
function planEdit(
  summary: string,
  file: string,
  format: HookFormat,
  edit: (text: string) => string | undefined,
  system: System,
): Change[] {
  const planned = readHookFile(file, format);
  if (edit(planned ?? '') === (planned ?? '')) return [];
  assertWritable(file);
  const apply = (): void => {
    // The file is read again: the agent may have saved it since the plan, or another directory may link to
    // it.
    const before = readHookFile(file, format);
    const after = edit(before ?? '');
    if (after === before) return;
    if (before !== undefined) backUp(file, system);
    if (after === undefined) fs.rmSync(file);
    else saveUserFile(file, after);
  };
  const backup =
    planned === undefined ? '' : ` (backup in ${withTilde(system.paths.backups, system.paths.userHome)})`;
  return [{ summary: `${summary} ${withTilde(file, system.paths.userHome)}${backup}`, apply }];
}
