import type { Command } from 'commander';
import { fetchGlmQuota } from '../../plugin/glm-request.ts';
import type { Context } from '../context.ts';

export function addUsageCommand(program: Command, { system }: Context): void {
  program
    .command('fetch-usage')
    .description("ask for the GLM Coding Plan's quota now")
    .action(() => fetchGlmQuota(system));
}
