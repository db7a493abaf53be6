// Doctor's checks of one agent: that its hooks or plugin are installed, and that no setting overrides them.
import * as z from 'zod/mini';
import { messageOf } from '../../core/base/errors.ts';
import { parseJson, readText, statOf } from '../../core/system/files.ts';
import { type Paths, resolveUserPath, withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import {
  type DoctorFinding,
  type HookIntegration,
  type PluginIntegration,
  type Registration,
  WAIT_ARGUMENT,
} from '../../hooks/agent.ts';
import { EXAMINERS, SETUPS } from '../../hooks/agents.ts';
import { isHookOf, runsHookOf } from '../agents/hook-commands.ts';
import { editorFor } from '../agents/hook-editor.ts';
import { type AgentInstall, readHookFile } from '../agents/hooks.ts';
import { isOurPlugin } from '../agents/plugins.ts';
import { statusLineCommandIn } from '../agents/statusline-entry.ts';
import { broken, ok, REINSTALL } from './findings.ts';

export async function checkAgent(
  install: AgentInstall,
  folders: string[],
  system: System,
): Promise<DoctorFinding[]> {
  const { integration } = SETUPS[install.agent];
  return [
    ...(integration.kind === 'hooks'
      ? await checkHooks(install, integration, system)
      : checkPlugins(install, integration, system)),
    ...EXAMINERS[install.agent](system, install.dirs, {
      folders,
      ...(install.statusLine !== 'off' && { isOurStatusLine }),
    }),
  ];
}

function feedsBoard(settings: string): boolean {
  return /\bclaudebar['"]? statusline\b/.test(statusLineCommandIn(settings) ?? '');
}

function isOurStatusLine(statusLine: object): boolean {
  return feedsBoard(JSON.stringify({ statusLine }));
}

/** A plugin that was copied from another computer or home may name a launcher other than this one. */
function findOtherLauncher(plugin: string, { launcher, userHome }: Paths): string | undefined {
  const literal = /^const CLAUDEBAR_LAUNCHER = (".*");$/m.exec(readText(plugin) ?? '')?.[1];
  const named = parseJson(literal ?? '', z.string());
  return named && resolveUserPath(named, userHome) !== launcher ? named : undefined;
}

function checkPlugins(
  { agent, dirs }: AgentInstall,
  { files }: PluginIntegration,
  { paths }: System,
): DoctorFinding[] {
  const { label } = SETUPS[agent];
  return dirs.map((dir) => {
    const name = withTilde(dir, paths.userHome);
    const missing = Object.keys(files).find((file) => !isOurPlugin(`${dir}/${file}`));
    if (missing) return broken(`${name} lacks claudebar's ${missing}`, REINSTALL);
    const other = Object.keys(files)
      .map((file) => findOtherLauncher(`${dir}/${file}`, paths))
      .find(Boolean);
    return other
      ? broken(`The plugin in ${name} reports to another install, at ${other}`, REINSTALL)
      : ok(`${name} has the plugin for ${label}`);
  });
}

async function checkHooks(
  { agent, dirs, statusLine, answers }: AgentInstall,
  integration: HookIntegration,
  system: System,
): Promise<DoctorFinding[]> {
  const { label } = SETUPS[agent];
  const registration = await integration.registration(system, dirs, answers);
  const { version } = registration;
  const files = [
    ...dirs.map((dir) => checkHookFile(dir, agent, integration, registration, system)),
    ...(integration.hasStatusLine && statusLine !== 'off'
      ? dirs.map((dir) => checkStatusLine(integration.file(dir), system))
      : []),
  ];
  if (version === undefined) return files;
  return [
    version ? ok(`${label} ${version} found`) : { level: 'note', what: `${label} was not found on the PATH` },
    ...files,
  ];
}

function checkStatusLine(file: string, { paths }: System): DoctorFinding {
  const name = withTilde(file, paths.userHome);
  if (feedsBoard((statOf(file)?.isFile() && readText(file)) || ''))
    return ok(`The status line in ${name} feeds the board`);
  return {
    level: 'note',
    what: `The status line in ${name} does not go through claudebar, so Claude's limits have no meter`,
    remedy: `${REINSTALL}, with --statusline off if you want it so`,
  };
}

function checkHookFile(
  dir: string,
  agent: string,
  { file, format }: HookIntegration,
  { version, subscriptions }: Registration,
  { paths }: System,
): DoctorFinding {
  const name = withTilde(file(dir), paths.userHome);
  let text: string;
  try {
    text = readHookFile(file(dir), format) ?? '';
  } catch (error) {
    return broken(messageOf(error), `Correct ${name}, then run claudebar install`);
  }
  const { eventsWith } = editorFor(format);
  const wanted = subscriptions.map(({ event }) => event);
  const current = eventsWith(text, runsHookOf(agent, paths), format);
  const missing = wanted.filter((event) => !current.includes(event));
  const surplus = eventsWith(text, isHookOf(agent), format).filter((event) => !wanted.includes(event));
  if (missing.length > 0)
    return broken(`${name} lacks claudebar's hooks for ${missing.join(', ')}`, REINSTALL);
  const waiting = eventsWith(
    text,
    (command) => isHookOf(agent)(command) && command.endsWith(` ${WAIT_ARGUMENT}`),
    format,
  );
  if (subscriptions.some(({ event, waitsWith }) => waitsWith && !waiting.includes(event)))
    return broken(`Answering is on, but ${name} lacks the hook that waits for an answer`, REINSTALL);
  if (surplus.length > 0 && version !== null)
    return broken(`${name} has hooks that do not suit this release: ${surplus.join(', ')}`, REINSTALL);
  return ok(`${name} has all ${wanted.length} hooks`);
}
