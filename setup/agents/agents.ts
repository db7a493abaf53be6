// Which agents to set up, and the changes for each, however it is wired.
import fs from 'node:fs';
import { Failure, isFailure } from '../../core/base/errors.ts';
import { statOf } from '../../core/system/files.ts';
import { configDirsOf, type Manifest } from '../../core/store/manifest.ts';
import type { System } from '../../core/system/system.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';
import type { Bundles } from '../context.ts';
import { type AgentPlan, planHookRemoval, planHooks, type Site } from './hooks.ts';
import { planPlugin, planPluginRemoval } from './plugins.ts';
import type { CommandTest } from './hook-entries.ts';
import type { Change } from '../plan.ts';

export const ALL_AGENTS = Object.keys(SETUPS) as AgentName[];

function isPresent(agent: AgentName, system: System): boolean {
  const { command, configDir, sign = configDir } = SETUPS[agent];
  const programs = system.env.PATH?.split(':').map((dir) => `${dir}/${command}`) ?? [];
  return [sign(system), ...programs].some((file) => fs.existsSync(file));
}

/** Those that the user named; else those that are present or set up; else Claude Code, for when it comes. */
export function chosenAgents(system: System, manifest: Manifest): AgentName[] {
  const chosen = ALL_AGENTS.filter(
    (agent) =>
      manifest.agents?.includes(agent) ??
      (isPresent(agent, system) || configDirsOf(manifest, agent).some((dir) => fs.existsSync(dir))),
  );
  return chosen.length > 0 ? chosen : ['claude'];
}

/** The config directory in use now, and those from earlier installs that still exist. */
export function siteOf(agent: AgentName, system: System, manifest: Manifest): Site {
  const remembered = configDirsOf(manifest, agent).filter((dir) => statOf(dir)?.isDirectory());
  return {
    agent,
    dirs: [...new Set([...remembered, SETUPS[agent].configDir(system)])],
    recorded: manifest.hookFiles.filter((file) => file.agent === agent),
    statusLine: manifest.statusLine ?? 'auto',
  };
}

/** One agent's bad file stops the whole install, so the refusal also says how to go on without that agent. */
export async function planAgent(
  site: Site,
  system: System,
  bundles: Bundles,
  isReplaced: CommandTest,
): Promise<AgentPlan> {
  try {
    return await planWiring(site, system, bundles, isReplaced);
  } catch (error) {
    if (!isFailure(error) || site.agent === 'claude') throw error;
    throw new Failure(error.message.replace(/\.$/, `, or leave ${site.agent} out with --agents.`));
  }
}

async function planWiring(
  site: Site,
  system: System,
  bundles: Bundles,
  isReplaced: CommandTest,
): Promise<AgentPlan> {
  const { agent, dirs } = site;
  const { wiring, label } = SETUPS[agent];
  if (wiring.kind === 'hooks') return planHooks(site, wiring, system, isReplaced);
  return {
    hookFiles: dirs.map((configDir) => ({ agent, configDir, created: true, emptyKeys: [] })),
    changes: dirs.flatMap((dir) => planPlugin(label, wiring, dir, bundles, system.paths)),
    notes: [],
  };
}

export function planAgentRemoval(site: Site, system: System): Change[] {
  const { wiring, label } = SETUPS[site.agent];
  if (wiring.kind === 'hooks') return planHookRemoval(site, wiring, system);
  return site.dirs.flatMap((dir) => planPluginRemoval(label, wiring, dir));
}
