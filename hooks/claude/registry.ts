// Reads Claude Code's registry of running sessions: the <config>/sessions/<pid>.json files, which the CLI
// keeps with or without hooks. The format is internal, so every field but the session's id and folder may be
// missing or malformed.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Ask, SessionInfo } from '../../core/model/events.ts';
import type { AgentStatus } from '../../core/model/evidence.ts';
import { type Cache, readJsonCached, sourcesOf } from '../../core/system/cache.ts';
import { readText, statOf } from '../../core/system/files.ts';
import type { ProcessRef } from '../../core/system/processes.ts';
import { launchOf } from './vocabulary.ts';

/** The oldest release in which the registry was seen to hold a status. */
export const REGISTRY_STATUS_SINCE = '2.1.153';
/** The oldest in which a question was seen to have a status of its own. */
const QUESTION_STATUS_SINCE = '2.1.358';

const fileSchema = lazy(() => {
  const text = lenient(z.string());
  const time = lenient(z.number().check(z.gt(1e12), z.lt(1e13)));

  return z.object({
    sessionId: z.string(),
    cwd: z.string(),
    procStart: text,
    pidDomain: text,
    version: text,
    kind: text,
    spare: lenient(z.boolean()),
    jobId: text,
    entrypoint: text,
    status: text,
    waitingFor: text,
    name: text,
    nameSource: text,
    startedAt: time,
    updatedAt: time,
    statusUpdatedAt: time,
    promptedAt: time,
    nameSince: time,
    sessionSince: time,
  });
});

type RegistryFile = z.infer<ReturnType<typeof fileSchema>>;

export interface RegistryEntry {
  id: string;
  cwd: string;
  configDir: string;
  process: ProcessRef;
  isFromLinux: boolean;
  version: string | undefined;
  jobId: string | undefined;
  launch: SessionInfo['launch'];
  startedAt: number;
  /** When a person's prompt last began a turn. Old releases do not say. */
  promptedAt: number | undefined;
  /** The CLI has registered but gives no status yet, although its release has one. */
  isStarting: boolean;
  status: AgentStatus | null;
  name: { text: string; byUser: boolean; since: number } | null;
}

export interface Registry {
  entries: RegistryEntry[];
  unreadable: { file: string; pid: number }[];
}

function isAtLeast(version: string, release: string): boolean {
  return version.localeCompare(release, 'en', { numeric: true }) >= 0;
}

export function hasRegistryStatus(version: string): boolean {
  return isAtLeast(version, REGISTRY_STATUS_SINCE);
}

/** An older release says "permission prompt" for a question too. The first call that is undecided tells which it is. */
export function statusOf({ status, version }: RegistryEntry, [first]: Ask[]): AgentStatus | null {
  // The version comes last, since the first comparison in a process takes 8 ms.
  if (status?.phase !== 'approval' || first?.reason !== 'question') return status;
  return version && !isAtLeast(version, QUESTION_STATUS_SINCE) ? { ...status, phase: 'input' } : status;
}

export function readRegistry(configDirs: readonly string[], cache?: Cache): Registry {
  const registry: Registry = { entries: [], unreadable: [] };
  for (const configDir of configDirs) {
    for (const name of listEntryFiles(configDir, cache)) {
      const file = `${registryDir(configDir)}/${name}`;
      const pid = parseInt(name, 10);
      try {
        const entry = readEntry(file, pid, configDir, cache);
        if (entry) registry.entries.push(entry);
      } catch {
        registry.unreadable.push({ file, pid });
      }
    }
  }
  return registry;
}

/** One process's entry as it is now, or undefined if it has none that can be read. */
export function readOwnEntry(configDir: string, pid: number): RegistryEntry | undefined {
  try {
    return readEntry(registryFile(configDir, pid), pid, configDir);
  } catch {
    return undefined;
  }
}

/** Lists only <pid>.json files. The .key files in the same folder are private, and must not be read. */
function listEntryFiles(configDir: string, cache?: Cache): string[] {
  try {
    return sourcesOf(cache)
      .listDir(registryDir(configDir))
      .filter((name) => /^[1-9]\d{0,8}\.json$/.test(name));
  } catch {
    return [];
  }
}

function readEntry(file: string, pid: number, configDir: string, cache?: Cache): RegistryEntry | undefined {
  // The CLI rewrites the file in place, so a read can catch it half written.
  const content = readJsonCached(file, fileSchema, cache) ?? readAgain(file);
  if (!content) return undefined;
  const updatedAt = content.updatedAt ?? content.statusUpdatedAt ?? Math.round(statOf(file)?.mtimeMs ?? 0);
  return {
    id: content.sessionId,
    cwd: content.cwd,
    configDir,
    process: { pid, startTicks: content.procStart, seenAt: updatedAt },
    isFromLinux: content.pidDomain?.startsWith('linux:') ?? false,
    version: content.version,
    jobId: content.jobId,
    launch: launchIn(content),
    startedAt: content.startedAt ?? 0,
    promptedAt: content.promptedAt,
    isStarting: content.status === undefined && hasRegistryStatus(content.version ?? ''),
    status: statusIn(content, content.statusUpdatedAt ?? updatedAt),
    name: nameIn(content),
  };
}

function readAgain(file: string): RegistryFile | undefined {
  const again = readText(file);
  // Neither an empty file (being rewritten right now) nor JSON of another shape (a newer format) is damage.
  return again ? fileSchema().safeParse(JSON.parse(again)).data : undefined;
}

function launchIn({
  kind,
  entrypoint,
  spare,
  promptedAt,
  status = 'idle',
}: RegistryFile): SessionInfo['launch'] {
  // `claude agents` keeps a background session ready for the next task.
  if (spare && !promptedAt && status === 'idle') return 'prestarted';
  if (kind === 'bg') return 'background';
  return kind?.startsWith('daemon') ? 'unattended' : launchOf(entrypoint, undefined);
}

function statusIn({ status, waitingFor = '' }: RegistryFile, at: number): AgentStatus | null {
  if (status === 'idle' || status === 'shell' || status === 'busy') return { phase: status, at };
  if (status !== 'waiting') return null;
  if (waitingFor === 'dialog open') return { phase: 'picker', at };
  if (/permission|approve|request/.test(waitingFor)) return { phase: 'approval', at };
  return { phase: waitingFor === 'input needed' ? 'input' : 'dialog', at };
}

function nameIn({ name, nameSource, nameSince = 0, sessionSince = 0 }: RegistryFile): RegistryEntry['name'] {
  const title = excerpt(name);
  const byUser = nameSource === 'user';
  // After /clear the entry still has the old conversation's AI title, which is stale. A name from /rename is
  // meant to carry over.
  const isTitle = byUser || (nameSource === 'auto' && nameSince >= sessionSince);
  return title && isTitle ? { text: title, byUser, since: nameSince } : null;
}

export function registryFile(configDir: string, pid: number): string {
  return `${registryDir(configDir)}/${pid}.json`;
}

function registryDir(configDir: string): string {
  return `${configDir}/sessions`;
}
