// The part of the daemon that keeps a drawing ready for each menu and status line.
import type { BoardWatcher } from '../../board/watcher.ts';
import { type AnnouncedChanges, readAnnouncedChanges } from '../../core/daemon/changes.ts';
import { renewLease, suspendLease } from '../../core/daemon/lease.ts';
import { bestEffort } from '../../core/system/files.ts';
import { touchHeartbeat } from '../../core/system/menu-refresh.ts';
import { takePidFile } from '../../core/system/pid-file.ts';
import type { System } from '../../core/system/system.ts';
import { acceptRequest, type Caller } from '../../plugin/callers.ts';
import { parseRequest } from '../../plugin/request.ts';
import * as files from './drawing-files.ts';

/** A caller that has not run for this long gets no more drawings, until it asks again. */
const FORGET_CALLER_AFTER_MS = 20_000;

interface KnownCaller extends Caller {
  request: Buffer;
  askedAt: number;
  saved?: { text: string | undefined };
}

export interface Drawings {
  /** Call this before the board is read. Until `redraw` has succeeded, `confirm` confirms nothing. */
  takeRequests: () => void;
  /** Saves every drawing that has changed. */
  redraw: () => Promise<void>;
  /** Tells callers that the saved drawings were right at this time. */
  confirm: (checkedAt: number) => void;
  hasCallers: () => boolean;
  /** False once another daemon has taken over, or the folder of drawings has been deleted. */
  isInCharge: () => boolean;
  close: () => void;
}

export function openDrawings(system: System, watcher: BoardWatcher): Drawings {
  const { paths } = system;
  // The pid file comes second, so that no caller who sees it can trust what an earlier daemon left.
  files.resetDrawingFiles(paths, system.now());
  const pidFile = takePidFile(paths.daemon, system);
  const callers = new Map<string, KnownCaller>();
  let changes: AnnouncedChanges | undefined;
  let areDrawingsRight = false;
  let hasLease = true;

  function acceptRequests(): void {
    for (const [name, bytes] of files.takeRequests(paths)) {
      const request = parseRequest(bytes.toString());
      const caller = request && acceptRequest(request, callers.get(name), system, watcher);
      // A caller may be waiting for this drawing. It is saved last, so that whatever that caller runs next finds
      // the other drawings up to date too.
      callers.delete(name);
      if (caller) callers.set(name, { ...caller, request: bytes, askedAt: 0 });
      else files.removeCallerFiles(paths, name);
    }
  }

  function checkOnCallers(): void {
    // A daemon that was being replaced may have saved a drawing, which this one would never update.
    for (const name of files.listDrawn(paths)) if (!callers.has(name)) files.removeCallerFiles(paths, name);
    const hasAskedLately = ({ askedAt, forgetAfterMs = FORGET_CALLER_AFTER_MS }: KnownCaller): boolean =>
      Math.abs(system.now() - askedAt) < forgetAfterMs;
    for (const [name, caller] of callers) {
      if (!caller.menuHost && hasAskedLately(caller)) continue;
      const askedAt = files.readAskedTime(paths, name);
      if (caller.menuHost && askedAt !== caller.askedAt) touchHeartbeat(paths, caller.menuHost, askedAt);
      caller.askedAt = askedAt;
      if (hasAskedLately(caller)) continue;
      files.removeCallerFiles(paths, name);
      callers.delete(name);
    }
  }

  async function saveChangedDrawings(): Promise<void> {
    for (const [name, caller] of callers) {
      const text = await caller.draw();
      if (caller.saved && caller.saved.text === text) continue;
      files.saveDrawing(paths, name, caller.request, text);
      caller.saved = { text };
    }
  }

  function confirm(checkedAt: number): void {
    try {
      if (areDrawingsRight) renewLease(paths, checkedAt);
      else suspendLease(paths, checkedAt);
    } catch {
      hasLease = false;
      watcher.wake();
    }
  }

  return {
    takeRequests() {
      areDrawingsRight = false;
      changes = readAnnouncedChanges(paths);
      changes.folders.forEach(watcher.invalidate);
      acceptRequests();
      checkOnCallers();
    },
    async redraw() {
      try {
        await saveChangedDrawings();
        areDrawingsRight = true;
      } finally {
        // The lease comes first: once the notes are gone, nothing else keeps callers from an old drawing.
        if (!areDrawingsRight) confirm(system.now());
        changes?.removeNotes();
      }
    },
    confirm,
    hasCallers: () => callers.size > 0,
    isInCharge: () => hasLease && pidFile.isHeld(),
    close() {
      bestEffort(() => pidFile.isHeld() && files.removeDrawingFiles(paths));
      bestEffort(pidFile.release);
    },
  };
}
