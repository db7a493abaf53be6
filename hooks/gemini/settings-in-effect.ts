// Finds the settings that keep Gemini CLI from running claudebar's hooks.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import type { System } from '../../core/system/system.ts';
import type { DoctorFinding } from '../agent.ts';
import {
  findInEffect,
  type Layer,
  parseJsonWithComments,
  readLayer,
  reportFaults,
  systemSettingsFiles,
} from '../shared/settings-files.ts';
import { checkFolderTrust } from './folder-trust.ts';

/** The name of our entries, by which the user can switch them off. */
export const HOOK_NAME = 'claudebar';

const settingsSchema = lazy(() => {
  const flag = lenient(z.boolean());
  const switches = lenient(z.object({ enabled: flag, disabled: lenient(z.array(z.unknown())) }));
  return z.object({
    hooksConfig: switches,
    hooks: switches,
    tools: lenient(z.object({ enableHooks: flag })),
    security: lenient(z.object({ folderTrust: lenient(z.object({ enabled: flag })) })),
  });
});

type Values = z.infer<ReturnType<typeof settingsSchema>>;

export function checkSettingsInEffect(system: System, dir: string, folders: string[]): DoctorFinding[] {
  const read = (file: string): Layer<Values> =>
    readLayer(file, parseJsonWithComments, settingsSchema(), system);
  const systemDir =
    system.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
  const systemFiles = systemSettingsFiles(systemDir, 'GEMINI_CLI', system);
  const defaults = read(systemFiles.defaults);
  const user = read(`${dir}/settings.json`);
  const overrides = read(systemFiles.overrides);

  function checkWith(project: Layer<Values>[]): DoctorFinding[] {
    const layers = [defaults, user, ...project, overrides];
    return [
      ...checkSwitches(layers),
      ...checkOlderSwitches(layers),
      ...reportFaults(layers.filter(({ name }) => name !== user.name)),
    ];
  }

  const asksForTrust =
    findInEffect([defaults, user, overrides], ({ security }) => security?.folderTrust?.enabled)?.value ??
    true;
  return [
    ...checkWith([]),
    ...folders.flatMap((folder) => {
      const distrust = checkFolderTrust(system, dir, folder, asksForTrust);
      // A folder that the user has refused has no say. Any other has one, now or once it is trusted.
      if (distrust?.level === 'broken') return [distrust];
      return [...(distrust ? [distrust] : []), ...checkWith([read(`${folder}/.gemini/settings.json`)])];
    }),
  ];
}

function checkSwitches(layers: Layer<Values>[]): DoctorFinding[] {
  const enabled = findInEffect(layers, ({ hooksConfig }) => hooksConfig?.enabled);
  if (enabled?.value === false) {
    const what = `${enabled.name} turns Gemini CLI's hooks off`;
    return [{ level: 'broken', what, remedy: 'Remove "hooksConfig.enabled" from it' }];
  }
  // The lists of all the files add up.
  return layers
    .filter(({ values }) => values?.hooksConfig?.disabled?.includes(HOOK_NAME))
    .map(({ name }) => ({
      level: 'broken',
      what: `${name} turns claudebar's hooks off`,
      remedy: `Remove "${HOOK_NAME}" from "hooksConfig.disabled" in it`,
    }));
}

/** Current releases ignore these keys, so they get only a note. */
function checkOlderSwitches(layers: Layer<Values>[]): DoctorFinding[] {
  const switches = {
    'tools.enableHooks': findInEffect(layers, ({ tools }) => tools?.enableHooks),
    'hooks.enabled': findInEffect(layers, ({ hooks }) => hooks?.enabled),
    'hooks.disabled': findInEffect(layers, ({ hooks }) =>
      hooks?.disabled?.includes(HOOK_NAME) ? false : undefined,
    ),
  };
  return Object.entries(switches).flatMap(([key, found]): DoctorFinding[] => {
    if (found?.value !== false) return [];
    const what = `${found.name} turns claudebar's hooks off in older releases of Gemini CLI`;
    return [{ level: 'note', what, remedy: `Remove "${key}" from it` }];
  });
}
