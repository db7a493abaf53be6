// Reads git's files rather than running git: a process per row would break the menu's budget, and on a
// Mac without developer tools `git` opens an install dialog.
import path from 'node:path';
import type { Repository } from '../model/session.ts';
import type { Cache } from './cache.ts';
import { readText, statOf } from './files.ts';

/** A reftable repository keeps its real HEAD in the tables, and this in the file. */
const REFTABLE_HEAD = '.invalid';

export async function readRepository(cwd: string, cache: Cache): Promise<Repository> {
  const plainFolder = { project: path.basename(cwd) || cwd, branch: null, root: cwd };
  try {
    const found = findGitDir(cwd);
    if (!found) return plainFolder;
    const { root, gitDir, project, head } = found;
    const named = branchInHead(head) ?? branchBeingRebased(gitDir) ?? head.slice(0, 7);
    return { project, root, branch: named === REFTABLE_HEAD ? await askGit(root, gitDir, cache) : named };
  } catch {
    // Typically a folder that macOS does not let the menu's host read.
    return plainFolder;
  }
}

function findGitDir(
  root: string,
): { root: string; gitDir: string; project: string; head: string } | undefined {
  const dotGit = `${root}/.git`;
  const ownHead = readText(`${dotGit}/HEAD`);
  if (ownHead) return { root, gitDir: dotGit, project: path.basename(root), head: ownHead };

  const link = statOf(dotGit)?.isFile() && /^gitdir: (.+)/.exec(readText(dotGit) ?? '')?.[1];
  if (link) {
    const gitDir = path.resolve(root, link);
    const head = readText(`${gitDir}/HEAD`);
    if (head) return { root, gitDir, project: linkedProject(root, gitDir), head };
  }
  const parent = path.dirname(root);
  return parent === root ? undefined : findGitDir(parent);
}

/** A worktree is named after its repository; a submodule, which has no `commondir`, after its own folder. */
function linkedProject(root: string, gitDir: string): string {
  const common = readText(`${gitDir}/commondir`)?.trim();
  if (!common) return path.basename(root);
  const shared = path.resolve(gitDir, common);
  const name = path.basename(shared);
  return name.startsWith('.') ? path.basename(path.dirname(shared)) : name.replace(/\.git$/, '');
}

function branchInHead(head: string | undefined): string | undefined {
  return /^(?:ref: )?refs\/heads\/(.+)/.exec(head ?? '')?.[1];
}

function branchBeingRebased(gitDir: string): string | undefined {
  return branchInHead(readText(`${gitDir}/rebase-merge/head-name`));
}

async function askGit(root: string, gitDir: string, cache: Cache): Promise<string | null> {
  // Every change to a ref, a checkout included, changes the list of tables.
  const tables = readText(`${gitDir}/reftable/tables.list`) ?? '';
  const answers = cache.table<{ tables: string; branch: string | null }>('branch');
  const known = answers.get(root);
  if (known?.tables === tables) return known.branch;
  const branch = await (await import('./git.ts')).currentBranch(root);
  answers.set(root, { tables, branch });
  return branch;
}
