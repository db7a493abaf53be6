// Sends a push, and records how that went.
import { readBoard } from '../../board/read.ts';
import { readPushLog, savePushLog } from '../../core/store/pushes.ts';
import { withLock } from '../../core/system/lock.ts';
import type { System } from '../../core/system/system.ts';
import { alertMessage, type AlertMessage } from '../../render/alert-message.ts';
import { afterFailure, afterSuccess } from './due.ts';
import { postMessage, POST_TIMEOUT_MS } from './post.ts';
import { findDuePushes } from './start.ts';

/** The board is read under the lock, so that only what is still unanswered and unpushed is sent. */
export function sendDuePushes(system: System): Promise<void> {
  const { paths, now } = system;
  return withLock('push', system, async () => {
    const loaded = await readBoard(system);
    const { board, config, all } = loaded;
    const due = findDuePushes(loaded, system);
    if (due.length === 0) return;
    const log = readPushLog(paths, config.ALERT_PUSH_URL);
    // Until it is known to have arrived, the push counts as failed. So no other is started meanwhile, and
    // none is sent if it cannot be recorded.
    savePushLog(paths, afterFailure(log, 'it has had no answer yet', POST_TIMEOUT_MS, now()));
    const HIDE_DETAILS = config.HIDE_DETAILS || !config.ALERT_PUSH_DETAILS;
    const sessions = due.map(({ session }) => session);
    const failure = await postMessage(
      config.ALERT_PUSH_URL,
      alertMessage(sessions, board, { ...config, HIDE_DETAILS }),
      now(),
    );
    savePushLog(
      paths,
      failure
        ? afterFailure(log, failure.cause, failure.requestedWaitMs, now())
        : afterSuccess(log, due, all, now()),
    );
  });
}

/** Returns why the test failed, if it did. One that arrives ends the wait after earlier failures. */
export function sendTestPush(
  url: string,
  message: AlertMessage,
  system: System,
): Promise<string | undefined> {
  const { paths, now } = system;
  return withLock('push', system, async () => {
    const failure = await postMessage(url, message, now());
    const log = readPushLog(paths, url);
    savePushLog(
      paths,
      failure
        ? afterFailure(log, failure.cause, failure.requestedWaitMs, now())
        : { ...log, succeededAt: now(), failure: null },
    );
    return failure?.cause;
  });
}
