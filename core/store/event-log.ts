// One directory per session and one immutable file per event. Writers never share a file, so there is
// no lock; a file appears by rename, so a killed writer leaves nothing that a reader would open.
import { rmdirSync, unlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { hasCode } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import {
  type EventOf,
  eventSchema,
  type HookRecord,
  type SessionEvent,
  type SessionInfo,
  sessionInfoSchema,
} from '../model/events.ts';
import { sessionKey } from '../model/session.ts';
import { eventsToKeep, hashedCall, isFromTheFuture, replay } from '../model/timeline.ts';
import { type Cache, sourcesOf } from '../system/cache.ts';
import { bestEffort, listDir, readJson, statOf, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { isSameProcess, type ProcessInfo, type ProcessRef } from '../system/processes.ts';
import { hasStoredRequests, removeRequests, withRequestSaved } from './requests.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    agent: z.string(),
    id: z.string(),
    event: eventSchema(),
    facts: sessionInfoSchema(),
  }),
);

interface Entry {
  name: string;
  event: SessionEvent;
}

/** A session as one process reported it. A conversation can be open in several, each with its own state. */
export interface StoredSession {
  agent: string;
  id: string;
  /** The newest event's session info, with gaps filled from the events before it. */
  info: SessionInfo;
  lastEventAt: number;
  /** The session's events, oldest first. */
  entries: Entry[];
}

interface SessionFolder {
  key: string;
  dir: string;
  /** One entry per process, the most recently active first. */
  sessions: StoredSession[];
  damaged: string[];
  /** Temporary files that a writer has not renamed into place. */
  staged: string[];
}

export interface EventLog {
  sessions: StoredSession[];
  damaged: string[];
  folders: SessionFolder[];
}

/**
 * A session that is gone is deleted only once its last event is this old, so that one wrong answer from the
 * process table does not erase an active session.
 */
const FORGET_AFTER_MS = 10 * 60_000;
const MOST_PROCESSES = 3;
/** Pruning keeps the newest event of each type, so this must be well above their number for it to be rare. */
const MOST_UNPRUNED = 16;

/** Returns the event as it was stored. */
export function appendEvent(paths: Paths, agent: string, hookRecord: HookRecord, now: number): SessionEvent {
  const key = sessionKey(agent, hookRecord.id);
  const dir = `${paths.sessions}/${key}`;
  const dated = isFromTheFuture(hookRecord.event, now) ? { ...hookRecord.event, at: now } : hookRecord.event;
  const event =
    dated.type === 'answered'
      ? { ...dated, call: hashedCall(dated.call) }
      : withRequestSaved(paths, key, dated);
  writeEventFile(dir, { version: 1, agent, id: hookRecord.id, event, facts: hookRecord.info });

  // A file's name begins with its event's time.
  const names = listDir(dir);
  const misdated = names.filter((name) => isFromTheFuture({ at: parseInt(name) }, now));
  dateBefore(event.at, dir, misdated);
  if (event.type !== 'asked') bestEffort(() => removeAnsweredRequests(paths, key));
  // Pruning reads the events back, which is a third of a hook's work, so it waits until several files have
  // built up.
  if (names.length > MOST_UNPRUNED || event.type === 'ended') prune(paths, key);
  return event;
}

/** The refresh does this too, and from more sources, but it may not be running. */
function removeAnsweredRequests(paths: Paths, key: string): void {
  if (!hasStoredRequests(paths, key)) return;
  for (const session of readFolder(paths, key).sessions) {
    const events = eventsOf([session]);
    const open = new Set<SessionEvent>(replay(events).requests);
    removeRequests(
      paths,
      events.filter((event) => !open.has(event)),
    );
  }
}

export function eventsOf(sessions: StoredSession[]): SessionEvent[] {
  return sessions.flatMap(({ entries }) => entries.map(({ event }) => event));
}

function writeEventFile(dir: string, stored: z.infer<ReturnType<typeof fileSchema>>): void {
  const file = `${dir}/${stored.event.at}-${Math.random().toString(36).slice(2, 10)}.json`;
  const content = JSON.stringify(stored);
  try {
    writeAtomically(file, content);
  } catch (error) {
    // A sweep may have removed the empty directory between its creation and the write.
    if (!hasCode(error, 'ENOENT')) throw error;
    writeAtomically(file, content);
  }
}

/** Gives events from before the clock was set back new times, in their order and just before `at`. */
function dateBefore(at: number, dir: string, names: string[]): void {
  const newestFirst = names.toSorted((a, b) => parseInt(b) - parseInt(a));
  for (const [index, name] of newestFirst.entries())
    rewriteEvent(dir, name, (event) => ({ ...event, at: at - 1 - index }));
}

/** The new event gets a new file, since readers take a file's name to stand for its content. */
function rewriteEvent(dir: string, name: string, revise: (event: SessionEvent) => SessionEvent): void {
  const stored = readJson(`${dir}/${name}`, fileSchema());
  if (typeof stored === 'string') return;
  writeEventFile(dir, { ...stored, event: revise(stored.event) });
  removeFiles([`${dir}/${name}`]);
}

/** Replaces one of a session's events with another, and keeps the session's info that was stored with it. */
export function substituteEvent(
  paths: Paths,
  { agent, id, entries }: StoredSession,
  original: SessionEvent,
  substitute: SessionEvent,
): void {
  const name = entries.find(({ event }) => event === original)?.name;
  if (name) rewriteEvent(`${paths.sessions}/${sessionKey(agent, id)}`, name, () => substitute);
}

/**
 * Replaces a session's events with one record, for script reports, each of which is complete in itself.
 * `revise` gets the stored session, and returns the new record, or undefined to end the session.
 */
export function replaceEvents(
  paths: Paths,
  agent: string,
  id: string,
  revise: (earlier: StoredSession | undefined) => HookRecord | undefined,
  now: number,
): void {
  const { dir, sessions } = readFolder(paths, sessionKey(agent, id));
  const hookRecord = revise(sessions[0]);
  if (hookRecord) appendEvent(paths, agent, hookRecord, now);
  bestEffort(() => removeRequests(paths, eventsOf(sessions)));
  removeFiles(sessions.flatMap(({ entries }) => entries.map(({ name }) => `${dir}/${name}`)));
}

function prune(paths: Paths, key: string): void {
  const { dir, sessions, damaged } = readFolder(paths, key);
  const kept = sessions
    .filter((session, index) => index === 0 || !hasEnded(session))
    .slice(0, MOST_PROCESSES);
  const needed = new Set(kept.flatMap((session) => eventsToKeep(eventsOf([session]))));
  const obsolete = sessions.flatMap(({ entries }) => entries).filter(({ event }) => !needed.has(event));
  removeFiles([...obsolete.map(({ name }) => `${dir}/${name}`), ...damaged]);
}

export function readEventLog(paths: Paths, cache?: Cache): EventLog {
  const keys = sourcesOf(cache).listDir(paths.sessions);
  const folders = keys.map((key) => readFolder(paths, key, cache));
  return {
    folders,
    sessions: folders.flatMap(({ sessions }) => sessions),
    damaged: folders.flatMap(({ damaged }) => damaged),
  };
}

/** One session as each of its processes reported it. */
export function readStoredSessions(paths: Paths, agent: string, id: string): StoredSession[] {
  return readFolder(paths, sessionKey(agent, id)).sessions;
}

function readFolder(paths: Paths, key: string, cache?: Cache): SessionFolder {
  const table = cache?.table<StoredSession[]>('events');
  const dir = `${paths.sessions}/${key}`;
  const folder: SessionFolder = { key, dir, sessions: [], damaged: [], staged: [] };
  let names: string[];
  try {
    names = sourcesOf(cache).listDir(dir);
  } catch {
    return { ...folder, damaged: [dir] };
  }
  // Files never change, so the same names mean the same events.
  const cached = table?.get(key) ?? [];
  const cachedEntries = cached.flatMap(({ entries }) => entries);
  if (cachedEntries.length === names.length && cachedEntries.every(({ name }) => names.includes(name))) {
    return { ...folder, sessions: cached };
  }

  const files = names.flatMap((name) => {
    const content = name.endsWith('.json') ? readJson(`${dir}/${name}`, fileSchema()) : 'staged';
    if (content === 'staged' || content === 'damaged') folder[content].push(`${dir}/${name}`);
    return typeof content === 'string' ? [] : [{ ...content, info: content.facts, name }];
  });
  files.sort((a, b) => b.event.at - a.event.at);
  const newestOfEach = files.filter((file) => file === files.find(({ info }) => info.pid === file.info.pid));
  folder.sessions = newestOfEach.map(({ agent, id, info, event }) => {
    const own = files.filter((file) => file.info.pid === info.pid);
    return {
      agent,
      id,
      info: own.map((file) => file.info).reduce(withGapsFilled),
      lastEventAt: event.at,
      entries: own.map((file) => ({ name: file.name, event: file.event })).reverse(),
    };
  });
  table?.set(key, folder.sessions);
  return folder;
}

function withGapsFilled(newer: SessionInfo, older: SessionInfo): SessionInfo {
  return {
    ...newer,
    title: newer.title ?? older.title,
    transcript: newer.transcript ?? older.transcript,
    model: newer.model ?? older.model,
    contextPercent: newer.contextPercent ?? older.contextPercent,
    contextWindow: newer.contextWindow ?? older.contextWindow,
  };
}

/** The event with which the session ended, unless it has begun again since. */
export function endOf({ entries }: StoredSession): EventOf<'ended'> | undefined {
  const last = entries.findLast(
    ({ event }) => event.type === 'ended' || event.type === 'started' || event.type === 'prompted',
  )?.event;
  return last?.type === 'ended' ? last : undefined;
}

export function hasEnded(session: StoredSession): boolean {
  return endOf(session) !== undefined;
}

export function processOf({ info, lastEventAt }: StoredSession): ProcessRef {
  return { pid: info.pid, startTicks: info.startTicks, seenAt: lastEventAt };
}

export function isAlive(
  session: StoredSession,
  running: ReadonlyMap<number, ProcessInfo>,
  now: number,
): boolean {
  const { script, pid } = session.info;
  if (script) return now < script.expiresAt;
  return !hasEnded(session) && isSameProcess(processOf(session), running.get(pid));
}

/**
 * Deletes forgotten sessions and old damaged or temporary files. It removes only files that were read into
 * `eventLog`, so an event that arrives meanwhile survives.
 */
export function sweepEventLog(eventLog: EventLog, liveKeys: ReadonlySet<string>, now: number): void {
  const isOld = (time: number): boolean => now - time > FORGET_AFTER_MS;
  for (const { key, dir, sessions, damaged, staged } of eventLog.folders) {
    const isForgotten = !sessions[0] || (!liveKeys.has(key) && isOld(sessions[0].lastEventAt));
    if (isForgotten)
      removeFiles(sessions.flatMap(({ entries }) => entries.map(({ name }) => `${dir}/${name}`)));
    else if (damaged.length + staged.length === 0) continue;
    bestEffort(() => {
      removeFiles([...damaged, ...staged].filter((file) => isOld(statOf(file)?.mtimeMs ?? now)));
      rmdirSync(dir);
    });
  }
}

function removeFiles(files: string[]): void {
  for (const file of files) bestEffort(() => unlinkSync(file));
}
