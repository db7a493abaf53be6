// The whole text of each open request. It has a file apart from its event, so that it can be deleted as soon as
// the request is decided, and it never enters the cache's file.
import { existsSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import type { SessionEvent } from '../model/events.ts';
import { type Request, requestSchema } from '../model/request.ts';
import type { Cache } from '../system/cache.ts';
import { bestEffort, listDir, readJson, statOf, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() => z.object({ version: z.literal(1), request: requestSchema() }));

/** A request's file is written just before its event, so a young file without one is left alone. */
const EVENT_LAG_MS = 60_000;

/** How the names of a request's files end. All but its text exist only while answering is on. */
export const REQUEST_FILES = {
  text: '.json',
  route: '.route.json',
  /** The pid file of the hook that waits for the answer. */
  waiter: '.pid',
  reply: '.reply',
  /** A plugin's report of what became of the reply. */
  receipt: '.receipt',
};

export function requestFile(paths: Paths, id: string, part: keyof typeof REQUEST_FILES = 'text'): string {
  return `${paths.requests}/${id}${REQUEST_FILES[part]}`;
}

/** A request's id begins with the end of its session's key, so that a hook finds its own without opening any. */
function idPrefixOf(key: string): string {
  return key.slice(-6);
}

/** An id ends in these, so that a mistyped one is not taken for that of a request which was decided and deleted. */
function checkCharactersOf(start: string): string {
  return hashedKey('', start).slice(-2);
}

export function isWellFormedId(id: string): boolean {
  return id.length > 2 && id.endsWith(checkCharactersOf(id.slice(0, -2)));
}

/** Saves the request that an event carries under a new id, and returns the event to store, which has only that id. */
export function withRequestSaved(paths: Paths, key: string, event: SessionEvent): SessionEvent {
  if (event.type !== 'asked' || !event.ask.request) return event;
  const { request, ...ask } = event.ask;
  // The id is no secret, and loading node:crypto would take a sixth of a hook's time budget.
  const random = [Math.random(), Math.random()].map((part) => part.toString(36).slice(2, 9)).join('');
  const start = idPrefixOf(key) + random;
  const id = start + checkCharactersOf(start);
  // The event must be stored even if the text cannot be.
  bestEffort(() =>
    writeAtomically(requestFile(paths, id), JSON.stringify({ version: 1, request: { id, ...request } })),
  );
  return { ...event, ask: { ...ask, requestId: id } };
}

/** A request's file is never rewritten, so its id is enough as the cache key. */
export function readRequest(paths: Paths, id: string, cache: Cache): Request | undefined {
  const table = cache.memoryTable<Request>('requests');
  const cached = table.get(id);
  if (cached) return cached;
  const stored = readJson(requestFile(paths, id), fileSchema());
  if (typeof stored === 'string') return undefined;
  table.set(id, stored.request);
  return stored.request;
}

function requestIdsIn(events: readonly SessionEvent[]): Set<string> {
  return new Set(events.flatMap((event) => (event.type === 'asked' && event.ask.requestId) || []));
}

function listRequestFiles(paths: Paths): string[] {
  return existsSync(paths.requests) ? listDir(paths.requests) : [];
}

/** Whether a request with this id would be one of that session's. */
export function isRequestOf(key: string, id: string): boolean {
  return id.startsWith(idPrefixOf(key));
}

export function hasStoredRequests(paths: Paths, key: string): boolean {
  return listRequestFiles(paths).some((name) => isRequestOf(key, name));
}

/** Deletes the texts and routes of the requests among these events. */
export function removeRequests(paths: Paths, events: readonly SessionEvent[]): void {
  for (const id of requestIdsIn(events))
    for (const part of ['route', 'text'] as const) rmSync(requestFile(paths, id, part), { force: true });
}

/** Deletes the files of the requests that no event refers to any more. `events` are those of every session. */
export function sweepRequests(paths: Paths, events: () => readonly SessionEvent[], now: number): void {
  const names = listRequestFiles(paths);
  if (names.length === 0) return;
  const knownIds = requestIdsIn(events());
  for (const name of names.filter((file) => !knownIds.has(file.split('.')[0] ?? ''))) {
    const file = `${paths.requests}/${name}`;
    if (Math.abs(now - (statOf(file)?.mtimeMs ?? now)) > EVENT_LAG_MS) bestEffort(() => rmSync(file));
  }
}
