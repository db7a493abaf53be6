// A connection to Codex's daemon as a second client: JSON-RPC in WebSocket frames, over a Unix socket.
import { realpathSync } from 'node:fs';
import { connect } from 'node:net';
import WebSocket from 'ws';
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { parseJson } from '../../core/system/files.ts';
import { VERSION } from '../../core/system/installed-release.ts';

const messageSchema = lazy(() => {
  const anything = z.optional(z.unknown());
  return z.object({ id: anything, method: z.optional(z.string()), params: anything, result: anything });
});

export type DaemonMessage = z.infer<ReturnType<typeof messageSchema>>;

export interface DaemonConnection {
  /** Returns the call's result, which is undefined after an error. Throws if there is no reply. */
  call: (method: string, params: object) => Promise<unknown>;
  send: (message: object) => void;
  close: () => void;
}

interface ConnectionOptions {
  replyWithinMs: number;
  /** Gets the daemon's notifications and requests. */
  onMessage: (message: DaemonMessage, daemon: DaemonConnection) => void;
  /** Called if the connection ends other than by `close`. */
  onLost?: () => void;
}

export async function connectToDaemon(
  socketPath: string,
  { replyWithinMs, onMessage, onLost }: ConnectionOptions,
): Promise<DaemonConnection> {
  // The path is a link, and may itself be too long for a socket's address.
  const address = realpathSync(socketPath);
  const socket = new WebSocket('ws://localhost/', {
    createConnection: () => connect(address),
    perMessageDeflate: false,
  });
  /** What is being waited for, by the id of a call. Undefined in place of a reply ends a wait in failure. */
  const waits = new Map<unknown, (reply?: DaemonMessage) => void>();
  let calls = 0;
  let isInUse = false;

  async function waitFor(id: string): Promise<DaemonMessage> {
    // Timers run before input is read, so a process that was held up would give up on a reply that has come.
    const timer = setTimeout(() => setImmediate(() => waits.get(id)?.()), replyWithinMs);
    const reply = await new Promise<DaemonMessage | undefined>((resolve) => waits.set(id, resolve));
    clearTimeout(timer);
    waits.delete(id);
    if (!reply) throw new Error("Codex's daemon did not reply");
    return reply;
  }

  const daemon: DaemonConnection = {
    send: (message) => socket.send(JSON.stringify(message)),
    async call(method, params) {
      if (socket.readyState !== WebSocket.OPEN) throw new Error("Codex's daemon has hung up");
      const id = `claudebar-${++calls}`;
      daemon.send({ id, method, params });
      return (await waitFor(id)).result;
    },
    close() {
      isInUse = false;
      socket.terminate();
    },
  };

  socket.on('open', () => waits.get('handshake')?.({}));
  socket.on('message', (frame: Buffer) => {
    const message = parseJson(frame.toString(), messageSchema());
    if (message?.method) onMessage(message, daemon);
    else if (message) waits.get(message.id)?.(message);
  });
  // Every error is followed by `close`.
  socket.on('error', () => undefined);
  socket.on('close', () => {
    for (const endWait of waits.values()) endWait();
    if (isInUse) onLost?.();
  });
  try {
    await waitFor('handshake');
    await daemon.call('initialize', {
      clientInfo: { name: 'claudebar', title: 'claudebar', version: VERSION },
    });
  } catch (error) {
    daemon.close();
    throw error;
  }
  daemon.send({ method: 'initialized' });
  isInUse = true;
  return daemon;
}
