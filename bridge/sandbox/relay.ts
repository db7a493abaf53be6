// The one process in a sandbox that stays running: from the first hook until the last session is gone.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import { logFailure } from '../../core/failure-log.ts';
import { readText, writeAtomically } from '../../core/files.ts';
import { isRelayRunning, relayStamp } from '../../core/sandbox.ts';
import type { System } from '../../core/system.ts';
import { loadBoard } from '../../hooks/load-board.ts';
import { openOutbox } from './outbox.ts';

const LOOK_EVERY_MS = 250;
const RETRY_AFTER_MS = 3000;
/** Spans the moment between two conversations of one process. */
const EMPTY_LOOKS_BEFORE_LEAVING = 8;

export async function runRelay(bridge: string, system: System): Promise<void> {
  const { paths } = system;
  const stamp = relayStamp(process.pid, system) ?? '';
  // Holding a session's folder as its own would keep that folder busy.
  process.chdir('/');
  while (!isRelayRunning(system)) {
    // Of relays that start together, the last to write this file stays and the others leave at their next look.
    writeAtomically(paths.relay, stamp);
    await relayWhile(() => readText(paths.relay) === stamp, bridge, system);
    if (readText(paths.relay) !== stamp) return;
    fs.rmSync(paths.relay, { force: true });
    // A hook that came just before the file went has started no relay, and counts on this one.
    if (!(await hasSessions(system))) return;
  }
}

async function hasSessions(system: System): Promise<boolean> {
  return (await loadBoard(system)).evidence.size > 0;
}

async function relayWhile(isChosen: () => boolean, bridge: string, system: System): Promise<void> {
  const look = openOutbox(bridge, system);
  let lastFailure = '';
  for (
    let emptyLooks = 0;
    emptyLooks < EMPTY_LOOKS_BEFORE_LEAVING && isChosen();
    await delay(LOOK_EVERY_MS)
  ) {
    try {
      emptyLooks = (await look()) > 0 ? 0 : emptyLooks + 1;
    } catch (error) {
      const failure = messageOf(error).replace(/snap_\S+/g, '');
      if (failure !== lastFailure) logFailure(system.paths, 'relay', error, system.now());
      lastFailure = failure;
      if (!(await hasSessions(system))) return;
      await delay(RETRY_AFTER_MS);
    }
  }
}
