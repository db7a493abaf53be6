// VS Code and its forks. Only an extension could select a terminal inside the window.
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../../core/files.ts';
import { isOnMac, start } from '../apps.ts';
import type { Place } from '../place.ts';
import { type Plan, run } from '../plan.ts';
import { EXACT, type Scene, type Terminal } from '../terminal.ts';

const VSCODE = { name: 'Code', bundleId: 'com.microsoft.VSCode', program: 'code' };
const CURSOR = { name: 'Cursor', bundleId: 'com.todesktop.230313mzl4w4u92', program: 'cursor' };

const storageSchema = z.object({
  backupWorkspaces: z.object({
    folders: z.catch(z.array(z.object({ folderUri: z.string() })), []),
    workspaces: z.catch(z.array(z.object({ configURIPath: z.string() })), []),
  }),
});

function editorOf({ env, ancestors }: Place): typeof VSCODE {
  const isCursor = env.__CFBundleIdentifier
    ? env.__CFBundleIdentifier === CURSOR.bundleId
    : env.CURSOR_TRACE_ID !== undefined || ancestors.some(({ command }) => /cursor/i.test(command));
  return isCursor ? CURSOR : VSCODE;
}

/** Asking for anything but the very folder or workspace that is open would make a second window. */
function* openProject(editor: string, isMac: boolean, { userHome, session }: Scene): Plan<string> {
  const settings = `${userHome}/${isMac ? 'Library/Application Support' : '.config'}/${editor}`;
  const { stdout } = yield* run('cat', `${settings}/User/globalStorage/storage.json`);
  const { folders = [], workspaces = [] } = parseJson(stdout, storageSchema)?.backupWorkspaces ?? {};
  const fileOf = (uri: string): string =>
    uri.startsWith('file:///') ? decodeURIComponent(uri.slice('file://'.length)) : '';
  const open = [
    ...folders.map(({ folderUri }) => ({ target: fileOf(folderUri), dir: fileOf(folderUri) })),
    ...workspaces.map(({ configURIPath }) => ({
      target: fileOf(configURIPath),
      dir: path.dirname(fileOf(configURIPath)),
    })),
  ];
  const holding = open.filter(({ target, dir }) => target && `${session.cwd}/`.startsWith(`${dir}/`));
  return holding.sort((a, b) => b.dir.length - a.dir.length)[0]?.target ?? session.root;
}

export const vscode: Terminal = {
  name: 'VS Code',
  process: /\/(Visual Studio Code[^/]*|Cursor)\.app\/|^(code|cursor)$/,
  claims: (env) => env.TERM_PROGRAM === 'vscode',
  *focus(place, scene) {
    const { name, bundleId, program } = editorOf(place);
    const isMac = isOnMac(place, scene);
    const project = yield* openProject(name, isMac, scene);
    const opened = isMac
      ? (yield* run('open', '-b', place.env.__CFBundleIdentifier ?? bundleId, project)).ok
      : yield* start([program, project]);
    return opened
      ? EXACT
      : {
          shown: false,
          warning: `The project's window could not be opened. Check that \`${program}\` is installed.`,
        };
  },
};
