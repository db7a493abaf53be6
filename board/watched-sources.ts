// Sources for a process that stays running. Each file or folder that is read is also watched, and is served
// from memory until it changes. So a change to one session's files reads only those files again.
import { type FSWatcher, lstatSync, watch } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bestEffort, statOf } from '../core/system/files.ts';
import { DIRECT_SOURCES, type Sources } from '../core/system/sources.ts';
import { openHeldConnections } from './held-connections.ts';
import { openProjectFinder } from './project-finder.ts';

type Method = 'readText' | 'listDir' | 'statOf';

interface Source {
  file: string;
  method: Method;
  /** Undefined until a read succeeds. */
  result?: { value: unknown };
  watch?: { identity: string; watchers: FSWatcher[] };
  isUsed: boolean;
}

export interface WatchedSources extends Sources {
  /** Has the sources at and below a path read again, without waiting for the system to report a change. */
  invalidate: (file: string) => void;
  invalidateAll: () => void;
  /**
   * Reads the sources that were reported or invalidated, and says what has really changed. `grown` means
   * that only files which grow have, such as transcripts.
   */
  findChange: () => 'changed' | 'grown' | undefined;
  /** Stops watching the sources that nothing has read since the last call. */
  releaseUnused: () => void;
  /** True if the system refused to watch a source, as when its limit on watches is reached. */
  hasUnwatched: () => boolean;
  close: () => void;
}

/** `onChange` is called when a source may have changed, except for files that grow. */
export function openWatchedSources(userHome: string, onChange: () => void): WatchedSources {
  const sources = new Map<string, Source>();
  const invalid = new Set<Source>();
  const refused = new Set<Source>();
  let hasNews = false;
  const projects = openProjectFinder(onNews);
  const connections = openHeldConnections(onNews);

  /** A change that no file shows. */
  function onNews(): void {
    hasNews = true;
    onChange();
  }

  function unwatch(source: Source): void {
    source.watch?.watchers.forEach((watcher) => watcher.close());
    source.watch = undefined;
  }

  /** A missing file is watched through the nearest folder above it, for the one name that leads to it. */
  function startWatching(source: Source, target: string, name?: string): void {
    // macOS reports a folder's changes at every depth, which for the whole home would be far too many.
    if (target === userHome || target === path.dirname(target)) return unwatch(source);
    const stats = statOf(target);
    // On macOS a watch opens its file, which for a FIFO would never return.
    if (!stats?.isFile() && !stats?.isDirectory())
      return startWatching(source, path.dirname(target), path.basename(target));

    // A new file can get the inode of one that was just deleted, so its time of creation counts too.
    const identity = `${target} ${stats.ino} ${stats.birthtimeMs}`;
    if (source.watch?.identity === identity) return;
    unwatch(source);
    function watchFor(watched: string, wantedName?: string): FSWatcher {
      function onEvent(_event: unknown, changedName: string | null): void {
        if (wantedName && changedName && ![wantedName, path.basename(watched)].includes(changedName)) return;
        invalid.add(source);
        // Until the file is read again, further events would only wake this process for nothing.
        if (!stats?.isDirectory()) unwatch(source);
        if (source.method !== 'statOf') onChange();
      }
      return watch(watched, { persistent: false }, onEvent).on('error', () => unwatch(source));
    }
    source.watch = { identity, watchers: [watchFor(target, name)] };
    // A watch follows a link, so only the link's folder shows that it has been pointed elsewhere.
    if (lstatSync(target).isSymbolicLink() && path.dirname(target) !== userHome)
      source.watch.watchers.push(watchFor(path.dirname(target), path.basename(target)));
  }

  /** The watch starts before the read, so that no change can fall between the two. */
  function load(source: Source): unknown {
    invalid.delete(source);
    refused.delete(source);
    try {
      startWatching(source, source.file);
    } catch {
      refused.add(source);
    }
    source.result = undefined;
    source.result = { value: DIRECT_SOURCES[source.method](source.file) };
    return source.result.value;
  }

  function readerFor<Name extends Method>(method: Name): Sources[Name] {
    function read(file: string): unknown {
      const id = `${method} ${file}`;
      const source = sources.get(id) ?? { file, method, isUsed: true };
      sources.set(id, source);
      source.isUsed = true;
      return source.result && source.watch && !invalid.has(source) ? source.result.value : load(source);
    }
    return read as Sources[Name];
  }

  function hasReallyChanged(source: Source): boolean {
    const before = source.result;
    bestEffort(() => load(source));
    return !isDeepStrictEqual(before, source.result);
  }

  function release(id: string, source: Source): void {
    unwatch(source);
    sources.delete(id);
    invalid.delete(source);
    refused.delete(source);
  }

  return {
    readText: readerFor('readText'),
    listDir: readerFor('listDir'),
    statOf: readerFor('statOf'),
    findInProject: projects.find,
    askProgram: connections.ask,
    invalidate(file) {
      const folder = path.dirname(file);
      for (const source of sources.values()) {
        if (source.file === file || source.file === folder || source.file.startsWith(`${file}/`))
          invalid.add(source);
      }
    },
    invalidateAll() {
      for (const source of sources.values()) invalid.add(source);
      projects.forget();
    },
    findChange() {
      const changed = [...invalid].filter((source) => source.method !== 'statOf' && hasReallyChanged(source));
      const hasChanged = changed.length > 0 || hasNews;
      hasNews = false;
      if (hasChanged) return 'changed';
      return invalid.size > 0 ? 'grown' : undefined;
    },
    releaseUnused() {
      connections.releaseUnused();
      for (const [id, source] of sources) {
        if (!source.isUsed) release(id, source);
        source.isUsed = false;
      }
    },
    hasUnwatched: () => refused.size > 0,
    close() {
      connections.close();
      for (const [id, source] of sources) release(id, source);
    },
  };
}
