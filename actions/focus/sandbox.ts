// Going to a session in a sandbox. Its name and folders are only claims: they are compared with what the host
// knows, and it is always the host's own string that reaches a command.
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../core/system/files.ts';
import { start } from './apps.ts';
import { cwdOf, processesInTerminals } from './locate.ts';
import { run, type Steps } from './steps.ts';
import type { FocusResult } from './terminal.ts';
import { LAUNCHERS } from './terminals/jetbrains.ts';

export interface SandboxRef {
  name: string;
  claimedDirs: string[];
  /** The host's own projects. */
  knownDirs: string[];
}

const TAKES_A_VALUE =
  /^(-[emuw]|--(branch|cpus|detach-keys|env|env-file|kit|memory|name|template|user|workdir))$/;

const sandboxesSchema = z.array(z.object({ name: z.string(), workspaces: z.catch(z.array(z.string()), []) }));
const listSchema = z.union([
  sandboxesSchema,
  z.pipe(
    z.object({ sandboxes: sandboxesSchema }),
    z.transform(({ sandboxes }) => sandboxes),
  ),
]);

/** The `sbx` commands in terminals that are attached to the box. */
export function* clientsOfSandbox(name: string, platform: string): Steps<number[]> {
  const clients = yield* processesInTerminals(
    /^((\S*\/)?(ba|z)?sh )?(\S*\/)?(sbx|docker sandbox) (run|exec|attach)\b/,
  );
  const matching: { pid: number; isShell: boolean }[] = [];
  for (const { pid, words } of clients) {
    const verb = words.findIndex((word) => /^(run|exec|attach)$/.test(word));
    const args = words.slice(verb + 1).flatMap((word) => word.split(/(?<=^--name)=/));
    const named = args.includes('--name') ? args[args.indexOf('--name') + 1] : undefined;
    const [first = '', folder = '.'] = args.filter(
      (word, index) => !word.startsWith('-') && !TAKES_A_VALUE.test(args[index - 1] ?? ''),
    );
    // Without a name, sbx calls a box after its agent and its folder.
    const implied =
      !named &&
      name.startsWith(`${first}-`) &&
      `${first}-${path.basename(path.resolve(yield* cwdOf(pid, platform), folder))}`;
    if ([named ?? first, implied].includes(name)) matching.push({ pid, isShell: words[verb] === 'exec' });
  }
  const agents = matching.filter(({ isShell }) => !isShell);
  return (agents.length > 0 ? agents : matching).map(({ pid }) => pid);
}

function* trustedFolder({ name, claimedDirs, knownDirs }: SandboxRef): Steps<string | undefined> {
  const sandboxList = parseJson((yield* run('sbx', 'ls', '--json')).stdout, listSchema) ?? [];
  const workspaces = (sandboxList.find((sandbox) => sandbox.name === name)?.workspaces ?? [])
    .map((dir) => dir.replace(/:r[ow]$/, ''))
    .filter((dir) => path.isAbsolute(dir) && !/\/\.claude(-signals)?$/.test(dir));
  // A clone lives at a path of the box's own, and belongs to the first workspace.
  return [...workspaces, ...knownDirs].find((dir) => claimedDirs.includes(dir)) ?? workspaces[0];
}

export function* openProjectOf(sandbox: SandboxRef, ide: string): Steps<FocusResult> {
  const folder = yield* trustedFolder(sandbox);
  if (!folder)
    return {
      shown: false,
      warning:
        'No terminal is running that sandbox, and its folder is not one that this computer knows. Attach to it with sbx run.',
    };
  for (const launcher of ide ? [ide] : [...LAUNCHERS, 'code', 'cursor', 'zed']) {
    if (yield* start([launcher, folder])) return { shown: true };
  }
  return {
    shown: false,
    warning: 'No terminal is running that sandbox, and no IDE could open its project. Set IDE_CMD.',
  };
}
