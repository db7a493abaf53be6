import type { Command } from 'commander';
import { Failure } from '../../core/base/errors.ts';
import { loadConfig } from '../../core/config/load.ts';
import { copyToClipboard } from '../../core/system/clipboard.ts';
import { VERSION } from '../../core/system/installed-release.ts';
import { readLastCheck, releaseRepositoryOf, updateTo } from '../../plugin/release-check.ts';
import { checkForRelease } from '../../plugin/release-request.ts';
import type { Context } from '../context.ts';

export function addUpdateCommand(program: Command, { system, terminal }: Context): void {
  program
    .command('update')
    .description('look for a newer release and print the command that installs it')
    .option('--copy', 'copy the command for the release that was last found')
    .action(async ({ copy }: { copy?: boolean }) => {
      const { config } = loadConfig(system.paths, system.env);
      const repository = releaseRepositoryOf(config);
      if (!repository) throw new Failure('This package names no repository to ask', 'set UPDATE_REPOSITORY');
      const newer = copy
        ? readLastCheck(system.paths).newer
        : await checkForRelease(config.UPDATE_API_URL, repository, system);
      if (!newer) return terminal.write(`No release newer than ${VERSION} is known.\n`);
      const { notesUrl, command } = updateTo(newer, repository);
      terminal.write(`${newer} is out: ${notesUrl}\nTo install it, run: ${command}\n`);
      if (copy) await copyToClipboard(command, system);
    });
}
