// Hands the page's secret to the browser. Other users can read a process's arguments, so the browser is given a
// private file, which sends it on to the page.
import { pathToFileURL } from 'node:url';
import { isUnderAgent } from '../../actions/answer/agent-guard.ts';
import { readBoard } from '../../board/read.ts';
import { readManifest } from '../../core/store/manifest.ts';
import { ensurePageSecret } from '../../core/store/page-secret.ts';
import { writeAtomically } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { SECRET_PARAMETER } from '../../render/page/view.ts';

export interface PageOpener {
  /** The file's URL, for the browser's command line. */
  fileUrl: string;
  /** The page's URL with the secret, for the user's eyes only. */
  link: string;
}

/** Returns nothing if the page may not answer. A fragment is never sent to a server, so no log gets the secret. */
export async function preparePageOpener(url: string, system: System): Promise<PageOpener | undefined> {
  const { paths } = system;
  if (!readManifest(paths).manifest.answers || isUnderAgent(await readBoard(system), system, 'command'))
    return undefined;
  const link = `${url}#${SECRET_PARAMETER}=${ensurePageSecret(paths)}`;
  writeAtomically(
    paths.pageOpener,
    `<!doctype html>
<meta charset="utf-8"><meta http-equiv="refresh" content="0; url=${link}">
<title>claudebar</title><a href="${link}">claudebar</a>
`,
  );
  return { fileUrl: pathToFileURL(paths.pageOpener).href, link };
}
