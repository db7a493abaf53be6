// One directory per session and one immutable file per event. Writers never share a file, so there is
// no lock; a file appears by rename, so a killed writer leaves nothing that a reader would open.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { hasCode } from './errors.ts';
import { eventSchema, type Facts, factsSchema, type Report } from './events.ts';
import { listDir, readJson, statOf, tidy, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';
import type { ProcessClaim } from './processes.ts';
import { sessionKey } from './session.ts';
import { essential } from './timeline.ts';

const entrySchema = z.object({
  version: z.literal(1),
  agent: z.string(),
  id: z.string(),
  event: eventSchema,
  facts: factsSchema,
});

type Entry = z.infer<typeof entrySchema> & { file: string };

export interface StoredSession {
  key: string;
  agent: string;
  id: string;
  /** From the newest event. */
  facts: Facts;
  lastEventAt: number;
  /** Oldest first. */
  entries: Entry[];
}

interface Folder {
  dir: string;
  entries: Entry[];
  damaged: string[];
  staged: string[];
}

export interface Store {
  sessions: StoredSession[];
  damaged: string[];
  folders: Folder[];
}

/** Long enough that a session is not forgotten over one wrong look at the process table. */
const FORGET_AFTER_MS = 10 * 60_000;

export function record(paths: Paths, agent: string, report: Report): void {
  const dir = `${paths.sessions}/${sessionKey(agent, report.id)}`;
  const file = `${dir}/${report.event.at}-${Math.random().toString(36).slice(2, 10)}.json`;
  const content = JSON.stringify({ version: 1, agent, ...report });
  try {
    writeAtomically(file, content);
  } catch (error) {
    // A sweep may have removed the empty directory between its creation and the write.
    if (!hasCode(error, 'ENOENT')) throw error;
    writeAtomically(file, content);
  }

  const { entries, damaged } = readFolder(dir);
  const needed = new Set(essential(entries.map(({ event }) => event)));
  removeFiles([...entries.filter(({ event }) => !needed.has(event)).map((entry) => entry.file), ...damaged]);
}

export function readStore(paths: Paths): Store {
  const store: Store = { sessions: [], damaged: [], folders: [] };
  for (const key of listDir(paths.sessions)) {
    const folder = readFolder(`${paths.sessions}/${key}`);
    const newest = folder.entries.at(-1);
    store.folders.push(folder);
    store.damaged.push(...folder.damaged);
    if (!newest) continue;
    const { agent, id, facts, event } = newest;
    store.sessions.push({ key, agent, id, facts, lastEventAt: event.at, entries: folder.entries });
  }
  return store;
}

function readFolder(dir: string): Folder {
  const folder: Folder = { dir, entries: [], damaged: [], staged: [] };
  let names: string[];
  try {
    names = listDir(dir);
  } catch {
    return { ...folder, damaged: [dir] };
  }
  for (const name of names) {
    const file = `${dir}/${name}`;
    const entry = name.endsWith('.json') ? readJson(file, entrySchema) : 'staged';
    if (entry === 'staged' || entry === 'damaged') folder[entry].push(file);
    else if (entry !== 'missing') folder.entries.push({ ...entry, file });
  }
  folder.entries.sort((a, b) => a.event.at - b.event.at);
  return folder;
}

export function processOf({ facts, lastEventAt }: StoredSession): ProcessClaim {
  return { pid: facts.pid, startTicks: facts.startTicks, seenAt: lastEventAt };
}

/** Removes only files that were read, so an event that arrives meanwhile survives. */
export function sweep(store: Store, liveKeys: ReadonlySet<string>, now: number): void {
  const isOld = (time: number): boolean => now - time > FORGET_AFTER_MS;
  for (const { key, lastEventAt, entries } of store.sessions) {
    if (!liveKeys.has(key) && isOld(lastEventAt)) removeFiles(entries.map(({ file }) => file));
  }
  for (const { dir, entries, damaged, staged } of store.folders) {
    if (entries.length > 0 && damaged.length + staged.length === 0) continue;
    tidy(() => {
      removeFiles([...damaged, ...staged].filter((file) => isOld(statOf(file)?.mtimeMs ?? now)));
      fs.rmdirSync(dir);
    });
  }
}

function removeFiles(files: string[]): void {
  for (const file of files) tidy(() => fs.unlinkSync(file));
}
