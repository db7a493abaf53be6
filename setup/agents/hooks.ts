// Installs and removes the hooks of agents that run commands named in a settings file.
import fs from 'node:fs';
import type { HookFile } from '../../core/store/manifest.ts';
import { readText, statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import type { HookFormat, HookIntegration } from '../../hooks/agent.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';
import { backUp } from '../backups.ts';
import type { Change, SetupPlan } from '../plan.ts';
import { isBashFallback } from '../program/bash-sandboxes.ts';
import { launcherWord } from '../program/launcher-path.ts';
import { assertWritable, readExactly, saveUserFile } from '../user-file.ts';
import { chooseCommandRules, type CommandTest } from './hook-commands.ts';
import { editorFor } from './hook-editor.ts';
import { findReplacedStatusLine } from './replaced-statusline.ts';
import {
  isHeldElsewhere,
  statusLineIn,
  type StatusLineMode,
  theirStatusLine,
  withStatusLine,
} from './statusline-entry.ts';

/**
 * One agent, the config directories to work on, and what earlier installs recorded about those directories.
 */
export interface AgentInstall {
  agent: AgentName;
  dirs: string[];
  recorded: HookFile[];
  /** Undefined if the user has never chosen one. */
  statusLine: StatusLineMode | undefined;
  answers: boolean;
}

export interface AgentPlan extends SetupPlan {
  hookFiles: HookFile[];
  /** What to record before the changes: it also has a status line that they will put back. */
  pendingHookFiles: HookFile[];
}

/** How our hooks take the place of another tool's. */
export interface HookTakeover {
  isReplaced: CommandTest;
  /** A further edit of a settings file, once it has our hooks. */
  finish: (text: string, file: string) => string;
}

const STATUS_LINE_NOTES = {
  ours: "Claude Code now has claudebar's status line. To go without it, install with --statusline off.",
  wrapped:
    "Your status line shows as before, and claudebar notes its figures. For claudebar's own, install with --statusline replace.",
  theirs: 'Your own status line is back.',
  none: "claudebar's status line is removed.",
};

const HELD_ELSEWHERE =
  "claudebar's status line stays, since only the computer that replaced yours can put that back";

export function readHookFile(file: string, format: HookFormat): string | undefined {
  const text = readExactly(file);
  editorFor(format).assertParses(text ?? '', file, format);
  return text;
}

export async function planHooks(
  { agent, dirs, recorded, statusLine, answers }: AgentInstall,
  integration: HookIntegration,
  system: System,
  takeover: HookTakeover,
): Promise<AgentPlan> {
  const { paths } = system;
  const { label } = SETUPS[agent];
  const { format } = integration;
  const { commandsIn, emptyKeysIn, itemsFor, withHooks } = editorFor(format);
  const { version, subscriptions } = await integration.registration(system, dirs, answers);

  const planned = dirs.map((configDir) => {
    const file = integration.file(configDir);
    const text = readHookFile(file, format);
    const known = recorded.find((entry) => entry.configDir === configDir);
    const { created, emptyKeys } = known ?? {
      created: text === undefined,
      emptyKeys: emptyKeysIn(text ?? '', format),
    };
    const replacedIn = (json: string): string | undefined =>
      findReplacedStatusLine(json, known?.replacedStatusLine, paths);
    const summary = `Register ${subscriptions.length} hooks for ${label}${version ? ` ${version}` : ''} in`;
    const edit = (before: string): string => {
      const rules = chooseCommandRules(agent, commandsIn(before, format), paths);
      const wanted = itemsFor(rules.program, agent, subscriptions, format);
      const isOurs: CommandTest = (command) => rules.isOurs(command) || takeover.isReplaced(command);
      const hookEdit = { format, wanted, isOurs, isSettled: rules.isSettled, emptyKeys };
      const hooked = takeover.finish(withHooks(before, hookEdit, file), file);
      return integration.hasStatusLine
        ? withStatusLine(hooked, statusLine, launcherWord(paths), replacedIn(before))
        : hooked;
    };
    const statusLineBefore = statusLineIn(text ?? '');
    const statusLineAfter = statusLineIn(edit(text ?? ''));
    const isStuck =
      statusLine && statusLine !== 'replace' && isHeldElsewhere(text ?? '', replacedIn(text ?? ''));
    const changeNote = statusLineBefore === statusLineAfter ? undefined : STATUS_LINE_NOTES[statusLineAfter];
    const record = (isReplaced: boolean): HookFile => ({
      agent,
      configDir,
      created,
      emptyKeys,
      ...(isReplaced && { replacedStatusLine: theirStatusLine(text ?? '', replacedIn(text ?? '')) }),
    });
    return {
      hookFile: record(statusLineAfter === 'ours'),
      pendingHookFile: record(statusLineBefore === 'ours' || statusLineAfter === 'ours'),
      changes: planEdit(summary, file, format, edit, system),
      note: isStuck ? `${HELD_ELSEWHERE}.` : changeNote,
    };
  });
  const notFound = `${label} was not found, so its hooks suit any recent release. Once it is there, run claudebar install again.`;
  return {
    hookFiles: planned.map(({ hookFile }) => hookFile),
    pendingHookFiles: planned.map(({ pendingHookFile }) => pendingHookFile),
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
  const { isBlank, withHooks } = editorFor(format);
  // Uninstall ignores a file that does not contain our command, even if that file does not parse.
  const hasOurs = (file: string): boolean =>
    Boolean(statOf(file)?.isFile()) &&
    new RegExp(`claudebar\\S* (hook ${agent}|statusline)["' ]`).test(readText(file) ?? '');
  const awaitsStatusLine = (dir: string): boolean =>
    recorded.some(({ configDir, replacedStatusLine }) => configDir === dir && replacedStatusLine) &&
    Boolean(statOf(integration.file(dir))?.isFile());
  const hooked = dirs.filter((dir) => hasOurs(integration.file(dir)) || awaitsStatusLine(dir));
  const isLinked = hooked.some((dir) => fs.lstatSync(integration.file(dir)).isSymbolicLink());
  return hooked.flatMap((configDir) => {
    const file = integration.file(configDir);
    const known = recorded.find((entry) => entry.configDir === configDir);
    const rules = chooseCommandRules(agent, [], system.paths);
    const isOurs: CommandTest = (command) => rules.isOurs(command) || isBashFallback(command);
    const removal = { format, wanted: new Map(), isOurs, emptyKeys: known?.emptyKeys ?? [] };
    const replacedIn = (json: string): string | undefined =>
      findReplacedStatusLine(json, known?.replacedStatusLine, system.paths);
    const edit = (before: string): string | undefined => {
      const withoutStatusLine = integration.hasStatusLine
        ? withStatusLine(before, 'off', '', replacedIn(before))
        : before;
      const after = withHooks(withoutStatusLine, removal, file);
      return known?.created && isBlank(after) && !isLinked ? undefined : after;
    };
    const text = readText(file) ?? '';
    const remark = isHeldElsewhere(text, replacedIn(text)) ? `; ${HELD_ELSEWHERE}` : '';
    return planEdit(`Remove the hooks for ${SETUPS[agent].label} from`, file, format, edit, system).map(
      ({ summary, apply }) => ({ summary: summary + remark, apply }),
    );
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
    // The file is read again after the backup: the agent, which takes no lock of ours, may have saved it since
    // the plan, or another directory may link to it.
    const current = readHookFile(file, format);
    if (current !== undefined && edit(current) !== current) backUp(file, system);
    const before = readHookFile(file, format);
    const after = edit(before ?? '');
    if (after === before) return;
    if (after === undefined) fs.rmSync(file);
    else saveUserFile(file, after);
  };
  const backup =
    planned === undefined ? '' : ` (backup in ${withTilde(system.paths.backups, system.paths.userHome)})`;
  return [{ summary: `${summary} ${withTilde(file, system.paths.userHome)}${backup}`, apply }];
}
