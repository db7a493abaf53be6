import fs from 'node:fs';
import { readText, statOf } from '../../core/files.ts';
import { configDirsOf, type HookFile, type Manifest } from '../../core/manifest.ts';
import { withTilde } from '../../core/paths.ts';
import type { System } from '../../core/system.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';
import {
  assertParses,
  type CommandTest,
  emptyKeysIn,
  hookCommand,
  isHookOf,
  withHooks,
} from './hook-entries.ts';
import type { Change, Plan } from './plan.ts';
import { assertWritable, backUp, readExactly, saveUserFile } from './user-file.ts';

export function readHookFile(file: string): string | undefined {
  const text = readExactly(file);
  assertParses(text ?? '', file);
  return text;
}

/** `isReplaced` recognises another tool's entries that ours take the place of. */
export async function planHooks(
  agent: AgentName,
  system: System,
  manifest: Manifest,
  isReplaced: CommandTest,
): Promise<Plan & { hookFiles: HookFile[] }> {
  const setup = SETUPS[agent];
  const dirs = setup.configDirs(system, configDirsOf(manifest, agent));
  const { version, subscriptions } = await setup.registration(system, dirs);
  const command = hookCommand(system.paths.launcher, agent);
  const isOurs: CommandTest = (found) => isHookOf(agent)(found) || isReplaced(found);

  const planned = dirs.map((configDir) => {
    const file = setup.hookFile(configDir);
    const text = readHookFile(file);
    const known = manifest.hookFiles.find((entry) => entry.agent === agent && entry.configDir === configDir);
    const hookFile = known ?? {
      agent,
      configDir,
      created: text === undefined,
      emptyKeys: emptyKeysIn(text ?? ''),
    };
    const summary = `Register ${subscriptions.length} hooks for ${setup.label}${version ? ` ${version}` : ''} in`;
    const edit = (before: string): string =>
      withHooks(before, { command, subscriptions, isOurs, emptyKeys: hookFile.emptyKeys }, file);
    return { hookFile, changes: editing(summary, file, edit, system) };
  });
  return {
    hookFiles: planned.map(({ hookFile }) => hookFile),
    changes: planned.flatMap(({ changes }) => changes),
    notes: version
      ? []
      : [
          `${setup.label} was not found, so its hooks suit any recent release. Once it is there, run claudebar install again.`,
        ],
  };
}

export function planHookRemoval(agent: AgentName, system: System, manifest: Manifest): Change[] {
  const setup = SETUPS[agent];
  const dirs = setup.configDirs(system, configDirsOf(manifest, agent));
  // A file without our command is none of uninstall's business, even if it does not parse.
  const hooked = dirs.filter(
    (dir) =>
      statOf(setup.hookFile(dir))?.isFile() && readText(setup.hookFile(dir))?.includes(` hook ${agent}"`),
  );
  const isLinked = hooked.some((dir) => fs.lstatSync(setup.hookFile(dir)).isSymbolicLink());
  return hooked.flatMap((configDir) => {
    const file = setup.hookFile(configDir);
    const known = manifest.hookFiles.find((entry) => entry.agent === agent && entry.configDir === configDir);
    const removal = {
      command: '',
      subscriptions: [],
      isOurs: isHookOf(agent),
      emptyKeys: known?.emptyKeys ?? [],
    };
    const edit = (before: string): string | undefined => {
      const after = withHooks(before, removal, file);
      return known?.created && after.trim() === '{}' && !isLinked ? undefined : after;
    };
    return editing(`Remove the hooks for ${setup.label} from`, file, edit, system);
  });
}

/** `edit` returns undefined to have the file deleted. */
function editing(
  summary: string,
  file: string,
  edit: (text: string) => string | undefined,
  system: System,
): Change[] {
  const planned = readHookFile(file);
  if (edit(planned ?? '') === (planned ?? '')) return [];
  assertWritable(file);
  const apply = (): void => {
    // Read again: the agent may have saved the file since, or another directory may link to it.
    const before = readHookFile(file);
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
