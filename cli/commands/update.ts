import type { Command } from 'commander';
import { gt } from 'semver';
import * as z from 'zod/mini';
import { Failure, messageOf } from '../../core/base/errors.ts';
import { loadConfig } from '../../core/config/load.ts';
import type { Command as Outside } from '../../core/system/run.ts';
import type { System } from '../../core/system/system.ts';
import {
  readLastCheck,
  RELEASE_TAG,
  repositoryOf,
  saveCheck,
  updateTo,
  VERSION,
} from '../../plugin/release-check.ts';
import type { Context } from '../context.ts';
import { fetchJson } from '../fetch-json.ts';

const releaseSchema = z.object({ tag_name: z.string().check(z.regex(RELEASE_TAG)) });

// The Linux ones stay behind to serve the selection, and would hold our pipes open.
const CLIPBOARDS: Outside['argv'][] = [
  ['pbcopy'],
  ['/bin/sh', '-c', 'wl-copy >/dev/null 2>&1'],
  ['/bin/sh', '-c', 'xclip -selection clipboard >/dev/null 2>&1'],
];

export function addUpdateCommand(program: Command, { system, terminal }: Context): void {
  program
    .command('update')
    .description('look for a newer release and print the command that installs it')
    .option('--copy', 'copy the command for the release that was last found')
    .action(async ({ copy }: { copy?: boolean }) => {
      const { config } = loadConfig(system.paths, system.env);
      const repository = repositoryOf(config);
      if (!repository) throw new Failure('This package names no repository to ask; set UPDATE_REPOSITORY.');
      const newer = copy
        ? readLastCheck(system.paths).newer
        : await check(config.UPDATE_API_URL, repository, system);
      if (!newer) return terminal.write(`No release newer than ${VERSION} is known.\n`);
      const { notesUrl, command } = updateTo(newer, repository);
      terminal.write(`${newer} is out: ${notesUrl}\nTo install it, run: ${command}\n`);
      if (copy) await copyToClipboard(command, system);
    });
}

async function check(api: string, repository: string, { paths, now }: System): Promise<string | null> {
  const answer = await fetchJson(api, `/repos/${repository}/releases/latest`).catch((error: unknown) => {
    throw new Failure(`${api} gave no release of ${repository} (${messageOf(error)}); try again later.`);
  });
  const tag = releaseSchema.safeParse(answer).data?.tag_name;
  const newer = tag && gt(tag, VERSION) ? tag : null;
  saveCheck(paths, newer, now());
  return newer;
}

async function copyToClipboard(input: string, { run }: System): Promise<void> {
  for (const argv of CLIPBOARDS) if ((await run({ argv, input })).ok) return;
  throw new Failure('The command could not be copied; install wl-clipboard or xclip.');
}
