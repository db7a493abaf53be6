// Finds the terminal or the project of a session in a sandbox. The name and folders that a sandbox sends are
// untrusted: they are only compared with what the host knows, and only the host's strings reach a command.
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../core/system/files.ts';
import { startDetached } from './apps.ts';
import { listTerminalProcesses, readCwd } from './locate.ts';
import { runCommand, type Steps } from './steps.ts';
import type { FocusResult } from './terminal.ts';
import { LAUNCHERS } from './terminals/jetbrains.ts';

export interface SandboxRef {
  name: string;
  /** The session's folders according to the sandbox, which are untrusted. */
  claimedDirs: string[];
  /** The folders of the host's own projects. */
  knownDirs: string[];
}

const FLAG_WITH_VALUE =
  /^(-[emuw]|--(branch|cpus|detach-keys|env|env-file|kit|memory|name|template|user|workdir))$/;

const sandboxesSchema = z.array(z.object({ name: z.string(), workspaces: z.catch(z.array(z.string()), []) }));
const listSchema = z.union([
  sandboxesSchema,
  z.pipe(
    z.object({ sandboxes: sandboxesSchema }),
    z.transform(({ sandboxes }) => sandboxes),
  ),
]);

/** Finds the pids of the `sbx` commands attached to the sandbox. `sbx exec` counts only if no other is. */
export function* findSandboxClients(name: string, platform: string): Steps<number[]> {
  const clients = yield* listTerminalProcesses(
    /^((\S*\/)?(ba|z)?sh )?(\S*\/)?(sbx|docker sandbox) (run|exec|attach)\b/,
  );
  const matching: { pid: number; isShell: boolean }[] = [];
  for (const { pid, words } of clients) {
    const verb = words.findIndex((word) => /^(run|exec|attach)$/.test(word));
    const args = words.slice(verb + 1).flatMap((word) => word.split(/(?<=^--name)=/));
    const named = args.includes('--name') ? args[args.indexOf('--name') + 1] : undefined;
    const [first = '', folder = '.'] = args.filter(
      (word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(args[index - 1] ?? ''),
    );
    // Without --name, sbx names a sandbox after its agent and its folder.
    const implied =
      !named &&
      name.startsWith(`${first}-`) &&
      `${first}-${path.basename(path.resolve(yield* readCwd(pid, platform), folder))}`;
    if ([named ?? first, implied].includes(name)) matching.push({ pid, isShell: words[verb] === 'exec' });
  }
  const agents = matching.filter(({ isShell }) => !isShell);
  return (agents.length > 0 ? agents : matching).map(({ pid }) => pid);
}

function* findTrustedFolder({ name, claimedDirs, knownDirs }: SandboxRef): Steps<string | undefined> {
  const sandboxes = parseJson((yield* runCommand('sbx', 'ls', '--json')).stdout, listSchema) ?? [];
  const workspaces = (sandboxes.find((sandbox) => sandbox.name === name)?.workspaces ?? [])
    .map((dir) => dir.replace(/:r[ow]$/, ''))
    .filter((dir) => path.isAbsolute(dir) && !/\/\.claude(-signals)?$/.test(dir));
  // A cloned repository has a path that exists only in the sandbox, so the first workspace is the fallback.
  return [...workspaces, ...knownDirs].find((dir) => claimedDirs.includes(dir)) ?? workspaces[0];
}

export function* openProjectOf(sandbox: SandboxRef, ide: string): Steps<FocusResult> {
  const folder = yield* findTrustedFolder(sandbox);
  if (!folder)
    return {
      shown: false,
      warning:
        'No terminal is running that sandbox, and its folder is not one that this computer knows. Attach to it with sbx run.',
    };
  for (const launcher of ide ? [ide] : [...LAUNCHERS, 'code', 'cursor', 'zed']) {
    if (yield* startDetached([launcher, folder])) return { shown: true };
  }
  return {
    shown: false,
    warning: 'No terminal is running that sandbox, and no IDE could open its project. Set IDE_CMD.',
  };
}
