// A short visit to Codex's daemon, which remembers what the daemon sends.
import { connectToDaemon, type DaemonConnection, type DaemonMessage } from '../daemon-connection.ts';

const REPLY_WITHIN_MS = 3000;

export interface DaemonVisit extends DaemonConnection {
  /** The daemon's notifications and requests, oldest first. */
  received: DaemonMessage[];
}

/** The connection always ends with the visit, since a client that stays keeps the threads that it joined loaded. */
export async function visitDaemon<T>(
  socketPath: string,
  visit: (daemon: DaemonVisit) => Promise<T>,
): Promise<T> {
  const received: DaemonMessage[] = [];
  const connection = await connectToDaemon(socketPath, {
    replyWithinMs: REPLY_WITHIN_MS,
    onMessage: (message) => received.push(message),
  });
  try {
    return await visit({ ...connection, received });
  } finally {
    connection.close();
  }
}
