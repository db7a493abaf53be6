// VS Code and its forks. Only an extension could select a terminal inside the window.
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../../core/system/files.ts';
import { appOf, isOnMac, startDetached } from '../apps.ts';
import type { ProcessLocation } from '../locate.ts';
import { runCommand, type Steps } from '../steps.ts';
import { type FocusContext, FOCUSED, type FocusResult, type TerminalApp } from '../terminal.ts';

const VSCODE = {
  name: 'Code',
  bundleId: 'com.microsoft.VSCode',
  program: 'code',
  process: /\/Visual Studio Code\.app\/|^code$/,
};
const CURSOR = {
  name: 'Cursor',
  bundleId: 'com.todesktop.230313mzl4w4u92',
  program: 'cursor',
  process: /\/Cursor\.app\/|^cursor$/,
};
export const EDITORS = [
  VSCODE,
  CURSOR,
  {
    name: 'Code - Insiders',
    bundleId: 'com.microsoft.VSCodeInsiders',
    program: 'code-insiders',
    process: /Code - Insiders\.app\/|^code-insiders$/,
  },
  { name: 'VSCodium', bundleId: 'com.vscodium', program: 'codium', process: /\/VSCodium\.app\/|^codium$/ },
  {
    name: 'Windsurf',
    bundleId: 'com.exafunction.windsurf',
    program: 'windsurf',
    process: /\/Windsurf\.app\/|^windsurf$/,
  },
];

const storageSchema = z.object({
  backupWorkspaces: z.object({
    folders: z.catch(z.array(z.object({ folderUri: z.string() })), []),
    workspaces: z.catch(z.array(z.object({ configURIPath: z.string() })), []),
  }),
});

/** Only an editor's bundle id counts, since an editor started from a terminal inherits the terminal's. */
function editorOf({ env, ancestors }: ProcessLocation): typeof VSCODE {
  return (
    ancestors.flatMap(({ command }) => EDITORS.filter(({ process }) => process.test(command)))[0] ??
    EDITORS.find(({ bundleId }) => bundleId === env.__CFBundleIdentifier) ??
    (env.CURSOR_TRACE_ID === undefined ? VSCODE : CURSOR)
  );
}

/** Finds the open folder or workspace that holds the session. Any other path would open a second window. */
function* findOpenProject(
  editor: string,
  isMac: boolean,
  { userHome, session }: FocusContext,
): Steps<string> {
  const settings = `${userHome}/${isMac ? 'Library/Application Support' : '.config'}/${editor}`;
  const { stdout } = yield* runCommand('cat', `${settings}/User/globalStorage/storage.json`);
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
  const containing = open.filter(({ target, dir }) => target && `${session.cwd}/`.startsWith(`${dir}/`));
  return containing.sort((a, b) => b.dir.length - a.dir.length)[0]?.target ?? session.root;
}

function* openProject(
  { name, bundleId, program, process }: typeof VSCODE,
  location: ProcessLocation,
  context: FocusContext,
): Steps<FocusResult> {
  const isMac = isOnMac(location, context);
  const project = yield* findOpenProject(name, isMac, context);
  // Opening the app by its path also works for a fork that is not in EDITORS.
  const app = appOf(location, process);
  const opened = isMac
    ? (yield* runCommand('open', ...(app ? ['-a', app] : ['-b', bundleId]), project)).ok
    : yield* startDetached([program, project]);
  return opened
    ? FOCUSED
    : {
        shown: false,
        warning: `The project's window could not be opened. Check that \`${program}\` is installed.`,
      };
}

/** For a conversation of the editor's own agent, which runs in none of its terminals. */
export function* focusEditorWindow(program: string, context: FocusContext): Steps<FocusResult> {
  const editor = EDITORS.find((known) => known.program === program) ?? VSCODE;
  return yield* openProject(editor, { tty: null, ancestors: [], env: {} }, context);
}

export const vscode: TerminalApp = {
  name: 'VS Code',
  process: new RegExp(EDITORS.map(({ process }) => process.source).join('|')),
  hasForks: true,
  matchesEnv: (env) => env.TERM_PROGRAM === 'vscode',
  focus: (location, context) => openProject(editorOf(location), location, context),
};
