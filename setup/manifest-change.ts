import { allHookFiles, type Manifest, readManifest } from '../core/store/manifest.ts';
import { statOf } from '../core/system/files.ts';
import { withTilde } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import type { AgentInstall, AgentPlan } from './agents/hooks.ts';
import { backUp } from './backups.ts';
import { type Change, type OwnFile, planWrites } from './plan.ts';
import { saveUserFile } from './user-file.ts';

/** What an install sets up, and what it undoes. */
interface Outcome {
  hooks: AgentPlan[];
  dropped: AgentInstall[];
  pluginFiles: string[];
  oldPluginFiles: string[];
  choices: Pick<Manifest, 'agents' | 'statusLine' | 'answers' | 'sandbox' | 'link'>;
}

function finishedManifest({ hooks, pluginFiles, choices }: Outcome, earlier: Manifest): Manifest {
  const hookFiles = hooks.flatMap((plan) => plan.hookFiles);
  const absentHookFiles = allHookFiles(earlier).filter(
    ({ configDir, replacedStatusLine }) =>
      replacedStatusLine && !statOf(configDir) && !hookFiles.some((file) => file.configDir === configDir),
  );
  return {
    version: 1,
    hookFiles,
    ...(absentHookFiles.length > 0 && { absentHookFiles }),
    pluginFiles,
    ...choices,
  };
}

/** Lists what the install undoes as well as what it adds, so that it is right wherever that is interrupted. */
function pendingManifest({ hooks, dropped, oldPluginFiles }: Outcome, finished: Manifest): Manifest {
  return {
    ...finished,
    hookFiles: [
      ...hooks.flatMap(({ pendingHookFiles }) => pendingHookFiles),
      ...dropped.flatMap(({ recorded }) => recorded.filter(({ configDir }) => statOf(configDir))),
    ],
    pluginFiles: [...finished.pluginFiles, ...oldPluginFiles],
  };
}

/** Plans the writes of install.json that go before and after install's other changes. */
export function planManifest(outcome: Outcome, system: System): { before: Change[]; after: Change[] } {
  const { manifest: earlier, found } = readManifest(system.paths);
  const finished = finishedManifest(outcome, earlier);
  const { manifest: file, userHome } = system.paths;
  const shown = withTilde(file, userHome);
  const asFile = (manifest: Manifest): OwnFile => ({
    file,
    content: `${JSON.stringify(manifest, null, 2)}\n`,
    mode: 0o600,
  });
  // It is saved like a user's file, so that it is on the disk before the status line in it is replaced.
  const save = ({ content, mode }: OwnFile): void => saveUserFile(file, content, mode);
  const [first, last] = [asFile(pendingManifest(outcome, finished)), asFile(finished)];
  return {
    before: [
      ...(found === 'damaged'
        ? [{ summary: `Back up the damaged ${shown}`, apply: () => backUp(file, system) }]
        : []),
      ...planWrites(`Record the install in ${shown}`, [first], save),
    ],
    after:
      first.content === last.content
        ? []
        : [{ summary: `Remove what was undone from ${shown}`, apply: () => save(last) }],
  };
}
