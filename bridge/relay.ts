// The relay: the part of the daemon that sends this machine's sessions to a sandbox's host, or to a hub.
// Sending has a loop of its own, so that a slow hub delays nothing else.
import type { LoadedBoard } from '../board/read.ts';
import { openWakeup } from '../core/base/wakeup.ts';
import { bestEffort } from '../core/system/files.ts';
import { takePidFile } from '../core/system/pid-file.ts';
import type { System } from '../core/system/system.ts';
import { openOutbox, type Transport } from './send.ts';

const IDLE_MS = 60_000;

export interface Relay {
  update: (loaded: LoadedBoard) => void;
  /** Sends the newest board at once, even if it has not changed. */
  resync: () => Promise<void>;
  /** True if the last attempt to send a snapshot failed. */
  isBehind: () => boolean;
  /** False once another process has taken over the sending. */
  isInCharge: () => boolean;
  close: () => Promise<void>;
}

/** `onFailure` is called for the first failure of each unbroken series. */
export function openRelay(transport: Transport, system: System, onFailure: (error: unknown) => void): Relay {
  const send = openOutbox(transport);
  const wakeup = openWakeup();
  const pidFile = takePidFile(system.paths.relay, system);
  let newest: LoadedBoard | undefined;
  let isBehind = false;
  let isClosed = false;

  async function deliver(isForced: boolean): Promise<void> {
    try {
      if (newest) await send(newest, isForced);
      isBehind = false;
    } catch (error) {
      if (!isBehind) onFailure(error);
      isBehind = true;
    }
  }

  async function run(): Promise<void> {
    while (!isClosed) {
      await deliver(false);
      await wakeup.wait(IDLE_MS);
    }
    bestEffort(pidFile.release);
  }

  const running = run();
  return {
    update(loaded) {
      newest = loaded;
      wakeup.raise();
    },
    resync: () => deliver(true),
    isBehind: () => isBehind,
    isInCharge: pidFile.isHeld,
    close() {
      isClosed = true;
      wakeup.raise();
      return running;
    },
  };
}
