// While `serve` runs on a hub's client, it is the relay too. A slow hub holds up only this loop.
import type { LoadedBoard } from '../../board/read.ts';
import { messageOf } from '../../core/base/errors.ts';
import { openWakeup } from '../../core/base/wakeup.ts';
import { takePidFile } from '../../core/system/pid-file.ts';
import type { System } from '../../core/system/system.ts';
import { openOutbox } from '../send.ts';
import { hubTransport } from './client.ts';

const IDLE_MS = 60_000;

export interface Uplink {
  update: (loaded: LoadedBoard) => void;
  /** Sends the newest board now, changed or not. */
  resync: () => Promise<void>;
  /** The hub has not taken the newest snapshot. */
  isBehind: () => boolean;
  close: () => Promise<void>;
}

export function openUplink(system: System, log: (line: string) => void): Uplink {
  const send = openOutbox(hubTransport(system));
  const signal = openWakeup();
  let relay = takePidFile(system.paths.relay, system);
  let newest: LoadedBoard | undefined;
  let failure: string | undefined;
  let isClosed = false;

  async function deliver(isForced: boolean): Promise<void> {
    try {
      // A relay that started at the same moment leaves when it sees this.
      if (!relay.isHeld()) relay = takePidFile(system.paths.relay, system);
      if (newest) await send(newest, isForced);
      failure = undefined;
    } catch (error) {
      if (failure === undefined) log(messageOf(error));
      failure = messageOf(error);
    }
  }

  async function run(): Promise<void> {
    for (; !isClosed; await signal.wait(IDLE_MS)) await deliver(false);
    relay.release();
  }

  const running = run();
  return {
    update(loaded) {
      newest = loaded;
      signal.raise();
    },
    resync: () => deliver(true),
    isBehind: () => failure !== undefined,
    close() {
      isClosed = true;
      signal.raise();
      return running;
    },
  };
}
