// The names of the tmux windows that sessions are in, as tmux last gave them.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import type { Env, Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    at: z.number(),
    /** By `paneKey`. Null if tmux was asked and did not know the pane. */
    windows: z.record(z.string(), z.nullable(z.string())),
  }),
);

export type TmuxWindows = Omit<z.infer<ReturnType<typeof fileSchema>>, 'version'>;

/** The daemon watches this file's folder, so the file is kept apart from the cache's busy ones. */
function fileOf(paths: Paths): string {
  return `${paths.cache}/tmux/windows.json`;
}

/** $TMUX is "socket,pid,index", and the index differs between the sessions of one server. */
export function tmuxServerOf(terminal: Env | undefined): string | undefined {
  return terminal?.TMUX?.replace(/,[^,]*$/, '');
}

export function paneKey(terminal: Env): string | undefined {
  return terminal.TMUX && terminal.TMUX_PANE && `${tmuxServerOf(terminal)} ${terminal.TMUX_PANE}`;
}

export function readTmuxWindows(paths: Paths, cache?: Cache): TmuxWindows | undefined {
  return readJsonCached(fileOf(paths), fileSchema, cache);
}

export function saveTmuxWindows(paths: Paths, windows: TmuxWindows): void {
  writeAtomically(fileOf(paths), JSON.stringify({ version: 1, ...windows }));
}
