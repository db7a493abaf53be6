// Chooses the agents to set up, and plans the changes for each, whether it uses hooks or a plugin.
import fs from 'node:fs';
import { Failure, isFailure } from '../../core/base/errors.ts';
import { allHookFiles, configDirsOf, type Manifest } from '../../core/store/manifest.ts';
import { statOf } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { type AgentName, agentNames, DEFAULT_AGENT, SETUPS } from '../../hooks/agents.ts';
import type { Bundles } from '../context.ts';
import type { Change } from '../plan.ts';
import { type AgentInstall, type AgentPlan, type HookTakeover, planHookRemoval, planHooks } from './hooks.ts';
import { planPlugin, planPluginRemoval } from './plugins.ts';

function isPresent(agent: AgentName, system: System): boolean {
  const { command, configDir, presencePath = configDir } = SETUPS[agent];
  const programs = system.env.PATH?.split(':').map((dir) => `${dir}/${command}`) ?? [];
  return [presencePath(system), ...programs].some((file) => fs.existsSync(file));
}

/**
 * The agents that the user named, or else the ones that are present or already set up. If there are none,
 * Claude Code is set up, ready for when it is installed.
 */
export function chooseAgents(system: System, manifest: Manifest): AgentName[] {
  const chosen = agentNames().filter(
    (agent) =>
      manifest.agents?.includes(agent) ??
      (isPresent(agent, system) || configDirsOf(manifest, agent).some((dir) => fs.existsSync(dir))),
  );
  return chosen.length > 0 ? chosen : [DEFAULT_AGENT];
}

/** Finds an agent's config directories: the current one, and any from earlier installs that still exist. */
export function findAgentInstall(agent: AgentName, system: System, manifest: Manifest): AgentInstall {
  const recorded = allHookFiles(manifest).filter((file) => file.agent === agent);
  const remembered = recorded.map(({ configDir }) => configDir).filter((dir) => statOf(dir)?.isDirectory());
  return {
    agent,
    dirs: [...new Set([...remembered, SETUPS[agent].configDir(system)])],
    recorded,
    statusLine: manifest.statusLine,
    answers: manifest.answers ?? false,
  };
}

/** One agent's bad file stops the whole install, so the error also says how to install without that agent. */
export async function planAgent(
  install: AgentInstall,
  system: System,
  bundles: Bundles,
  takeover: HookTakeover,
): Promise<AgentPlan> {
  try {
    return await planIntegration(install, system, bundles, takeover);
  } catch (error) {
    if (!isFailure(error) || install.agent === DEFAULT_AGENT) throw error;
    const leaveOut = `leave ${install.agent} out with --agents`;
    throw new Failure(error.what, error.remedy ? `${error.remedy}, or ${leaveOut}` : leaveOut);
  }
}

async function planIntegration(
  install: AgentInstall,
  system: System,
  bundles: Bundles,
  takeover: HookTakeover,
): Promise<AgentPlan> {
  const { agent, dirs } = install;
  const { integration, label } = SETUPS[agent];
  if (integration.kind === 'hooks') return planHooks(install, integration, system, takeover);
  const hookFiles = dirs.map((configDir) => ({ agent, configDir, created: true, emptyKeys: [] }));
  return {
    hookFiles,
    pendingHookFiles: hookFiles,
    changes: dirs.flatMap((dir) => planPlugin(label, integration, dir, bundles, system.paths)),
    notes: [],
  };
}

/** The files that install writes for an agent. */
export function listAgentFiles({ agent, dirs }: AgentInstall): string[] {
  const { integration } = SETUPS[agent];
  return dirs.flatMap((dir) =>
    integration.kind === 'hooks'
      ? [integration.file(dir)]
      : Object.keys(integration.files).map((name) => `${dir}/${name}`),
  );
}

export function planAgentRemoval(install: AgentInstall, system: System): Change[] {
  const { integration, label } = SETUPS[install.agent];
  if (integration.kind === 'hooks') return planHookRemoval(install, integration, system);
  return install.dirs.flatMap((dir) => planPluginRemoval(label, integration, dir));
}
