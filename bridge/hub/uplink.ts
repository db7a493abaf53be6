// Sends this machine's sessions to its hub from inside `serve`, which takes the place of the relay process.
// Sending has a loop of its own, so that a slow hub delays nothing else.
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
  /** Sends the newest board at once, even if it has not changed. */
  resync: () => Promise<void>;
  /** True if the last attempt to send a snapshot failed. */
  isBehind: () => boolean;
  close: () => Promise<void>;
}

export function openUplink(system: System, log: (line: string) => void): Uplink {
  const send = openOutbox(hubTransport(system));
  const wakeup = openWakeup();
  let pidFile = takePidFile(system.paths.relay, system);
  let newest: LoadedBoard | undefined;
  let failure: string | undefined;
  let isClosed = false;

  async function deliver(isForced: boolean): Promise<void> {
    try {
      // A relay process that started at the same moment may have taken the pid file. Taking the file back
      // makes that process exit.
      if (!pidFile.isHeld()) pidFile = takePidFile(system.paths.relay, system);
      if (newest) await send(newest, isForced);
      failure = undefined;
    } catch (error) {
      if (failure === undefined) log(messageOf(error));
      failure = messageOf(error);
    }
  }

  async function run(): Promise<void> {
    while (!isClosed) {
      await deliver(false);
      await wakeup.wait(IDLE_MS);
    }
    pidFile.release();
  }

  const running = run();
  return {
    update(loaded) {
      newest = loaded;
      wakeup.raise();
    },
    resync: () => deliver(true),
    isBehind: () => failure !== undefined,
    close() {
      isClosed = true;
      wakeup.raise();
      return running;
    },
  };
}
