// A short visit to Codex's daemon as a second client: JSON-RPC in WebSocket frames, over a Unix socket.
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { connect } from 'node:net';
import WebSocket from 'ws';
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { parseJson } from '../../../core/system/files.ts';
import { VERSION } from '../../../core/system/installed-release.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';

const REPLY_WITHIN_MS = 3000;

const messageSchema = lazy(() => {
  const anything = z.optional(z.unknown());
  return z.object({ id: anything, method: z.optional(z.string()), params: anything, result: anything });
});

export type DaemonMessage = z.infer<ReturnType<typeof messageSchema>>;

export interface DaemonConnection {
  /** Everything that the daemon has sent, oldest first. */
  received: DaemonMessage[];
  /** Returns the call's result, which is undefined after an error. Throws if there is no reply. */
  call: (method: string, params: object) => Promise<unknown>;
  send: (message: object) => void;
}

/** The connection always ends with the visit, since a client that stays keeps its threads loaded. */
export async function visitDaemon<T>(
  socketPath: string,
  system: System,
  visit: (daemon: DaemonConnection) => Promise<T>,
): Promise<T> {
  // The path is a link, and may itself be too long for a socket's address.
  const address = realpathSync(socketPath);
  const socket = new WebSocket('ws://localhost/', {
    createConnection: () => connect(address),
    perMessageDeflate: false,
    handshakeTimeout: REPLY_WITHIN_MS,
  });
  const received: DaemonMessage[] = [];
  let calls = 0;
  const send = (message: object): void => socket.send(JSON.stringify(message));

  async function call(method: string, params: object): Promise<unknown> {
    const id = `claudebar-${++calls}`;
    send({ id, method, params });
    const reply = await pollFor(() => received.find((message) => message.id === id), REPLY_WITHIN_MS, system);
    if (!reply) throw new Error(`Codex's daemon did not reply to ${method}`);
    return reply.result;
  }

  socket.on('message', (frame: Buffer) => {
    const message = parseJson(frame.toString(), messageSchema());
    if (message) received.push(message);
  });
  // After the opening, an error shows as a missing reply.
  socket.on('error', () => undefined);
  try {
    await once(socket, 'open');
    await call('initialize', { clientInfo: { name: 'claudebar', title: 'claudebar', version: VERSION } });
    send({ method: 'initialized' });
    return await visit({ received, call, send });
  } finally {
    socket.terminate();
  }
}
