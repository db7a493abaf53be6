import path from 'node:path';
import { type Command, Option } from 'commander';
import { Failure } from '../../core/base/errors.ts';
import { projectKey } from '../../core/store/recent-projects.ts';
import type { System } from '../../core/system/system.ts';
import { type AgentName, agentNames, DEFAULT_AGENT, isAgentName } from '../../hooks/agents.ts';
import { refresh } from '../../plugin/refresh.ts';
import type { Context } from '../context.ts';
import { withFailureNotification } from '../notifier.ts';

export function addNewCommand(program: Command, context: Context): void {
  program
    .command('new [folder]')
    .description('start an agent in your terminal, by default in the most recent project')
    .addOption(new Option('--agent <name>', 'by default the first that is installed').choices(agentNames()))
    .action((folder: string | undefined, { agent }: { agent?: AgentName }) =>
      withFailureNotification(context, () => startInFolder(folder, agent, context.system)),
    );
}

/** `folder` is a path or, from the menu, the key of a recent project. */
async function startInFolder(
  folder: string | undefined,
  agent: AgentName | undefined,
  system: System,
): Promise<void> {
  const loaded = await refresh('command', system);
  const recent = loaded.projects.find(({ dir }) => folder === undefined || projectKey(dir) === folder);
  const dir = recent?.dir ?? (folder && path.resolve(folder));
  if (!dir) throw new Failure('There is no recent project yet', 'name a folder');
  const installed = loaded.manifest.hookFiles.map((file) => file.agent).find(isAgentName);
  const { startSession } = await import('../../actions/go-to.ts');
  await startSession(agent ?? installed ?? DEFAULT_AGENT, dir, { loaded, system });
}
