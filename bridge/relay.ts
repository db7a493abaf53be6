// The relay: the one background process in a sandbox, or on a hub's client, that sends the sessions to the
// other machine. It runs from the first hook until the last session is gone.
import { setTimeout as delay } from 'node:timers/promises';
import type { LoadedBoard } from '../board/read.ts';
import { type BoardWatcher, openBoardWatcher } from '../board/watcher.ts';
import { codeOf, messageOf } from '../core/base/errors.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { takePidFile } from '../core/system/pid-file.ts';
import { isRelayRunning } from '../core/system/relay-process.ts';
import type { System } from '../core/system/system.ts';
import { openOutbox, type Transport } from './send.ts';

const READ_EVERY_MS = 2000;
const RETRY_AFTER_MS = 2000;
/**
 * How long the relay outlives the last session: enough to span the gap between two conversations of one agent
 * process.
 */
const EXIT_WHEN_EMPTY_FOR_MS = 2000;

/** `refresh` runs a refresh with the board reader that it is given, and returns the resulting board. */
export async function runRelay(
  transport: Transport,
  system: System,
  refresh: (read: BoardWatcher['read']) => Promise<LoadedBoard>,
): Promise<void> {
  // The working directory is inherited from a session, and staying in it would keep that folder busy.
  process.chdir('/');
  const sources = openBoardWatcher(system);
  const watcher = { ...sources, read: () => refresh(sources.read) };
  try {
    while (!isRelayRunning(system)) {
      const { isHeld, release } = takePidFile(system.paths.relay, system);
      await relayWhile(isHeld, transport, watcher, system);
      if (!isHeld()) return;
      release();
      // A hook that ran just before the pid file was removed has started no new relay, so check once more.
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
  holdsPidFile: () => boolean,
  transport: Transport,
  watcher: BoardWatcher,
  system: System,
): Promise<void> {
  const send = openOutbox(transport);
  let lastFailure = '';
  let neededAt = performance.now();
  while (holdsPidFile()) {
    const loaded = await watcher.read();
    const isNeeded = await hasSessions(transport, loaded);
    if (isNeeded) neededAt = performance.now();
    try {
      await send(loaded);
    } catch (error) {
      // Repeats are recognised by error code, since a system error's message names a different file each
      // time.
      const failure = codeOf(error) ?? messageOf(error);
      if (failure !== lastFailure) logFailure(system.paths, 'relay', error, system.now());
      lastFailure = failure;
      await delay(RETRY_AFTER_MS);
      watcher.wake();
    }
    if (!isNeeded && performance.now() - neededAt > EXIT_WHEN_EMPTY_FOR_MS) return;
    await watcher.changed(READ_EVERY_MS);
  }
}
