// The one process that stays running in a sandbox, or on a hub's client: from the first hook until the last session is gone.
import { setTimeout as delay } from 'node:timers/promises';
import type { LoadedBoard } from '../board/read.ts';
import { type BoardWatcher, openBoardWatcher } from '../board/watcher.ts';
import { codeOf, messageOf } from '../core/base/errors.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { takePidFile } from '../core/system/pid-file.ts';
import { isRelayRunning } from '../core/system/relay-process.ts';
import type { System } from '../core/system/system.ts';
import { openOutbox, type Transport } from './send.ts';

const LOOK_EVERY_MS = 2000;
const RETRY_AFTER_MS = 2000;
/** Spans the moment between two conversations of one process. */
const EMPTY_BEFORE_LEAVING_MS = 2000;

/** `refresh` is given the function that reads the board, and returns the board. */
export async function runRelay(
  transport: Transport,
  system: System,
  refresh: (read: BoardWatcher['read']) => Promise<LoadedBoard>,
): Promise<void> {
  // Holding a session's folder as its own would keep that folder busy.
  process.chdir('/');
  const sources = openBoardWatcher(system);
  const watcher = { ...sources, read: () => refresh(sources.read) };
  try {
    while (!isRelayRunning(system)) {
      const { isHeld, release } = takePidFile(system.paths.relay, system);
      await relayWhile(isHeld, transport, watcher, system);
      if (!isHeld()) return;
      release();
      // A hook that came just before the file went has started no relay, and counts on this one.
      if (!(await hasSessions(transport, await watcher.read()))) return;
    }
  } finally {
    watcher.close();
  }
}

async function hasSessions(transport: Transport, loaded: LoadedBoard): Promise<boolean> {
  return (await transport.choose(loaded)).length > 0;
}

async function relayWhile(
  isChosen: () => boolean,
  transport: Transport,
  watcher: BoardWatcher,
  system: System,
): Promise<void> {
  const send = openOutbox(transport);
  let lastFailure = '';
  for (let neededAt = performance.now(); isChosen(); await watcher.changed(LOOK_EVERY_MS)) {
    const loaded = await watcher.read();
    const isNeeded = await hasSessions(transport, loaded);
    if (isNeeded) neededAt = performance.now();
    try {
      await send(loaded);
    } catch (error) {
      // A system error's message names the snapshot's file, which is different each time.
      const failure = codeOf(error) ?? messageOf(error);
      if (failure !== lastFailure) logFailure(system.paths, 'relay', error, system.now());
      lastFailure = failure;
      await delay(RETRY_AFTER_MS);
      watcher.wake();
    }
    if (!isNeeded && performance.now() - neededAt > EMPTY_BEFORE_LEAVING_MS) return;
  }
}
