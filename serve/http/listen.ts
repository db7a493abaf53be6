import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import type { Hono } from 'hono';
import { Failure, hasCode, messageOf } from '../../core/base/errors.ts';
import type { HttpEnv } from './guard.ts';

const MOST_CONNECTIONS = 2048;
/** The time allowed for a whole request to arrive, so that slow senders cannot hold every connection. */
const REQUEST_TIMEOUT_MS = 10_000;

export interface Listener {
  port: number;
  close: () => void;
}

/** Listens on the same port at every address. Port 0 picks a free port. */
export function listenOn(addresses: string[], port: number, app: Hono<HttpEnv>): Promise<Listener> {
  const serverOptions = {
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionsCheckingInterval: REQUEST_TIMEOUT_MS / 5,
  };
  return listenWith(
    () => createAdaptorServer({ fetch: app.fetch, serverOptions }) as Server,
    addresses,
    port,
  );
}

async function listenWith(newServer: () => Server, addresses: string[], wanted: number): Promise<Listener> {
  const servers: Server[] = [];
  const close = (): void => servers.forEach((server) => server.close().closeAllConnections());
  let port = wanted;
  for (const address of addresses) {
    const server = newServer();
    server.maxConnections = MOST_CONNECTIONS;
    try {
      await once(server.listen({ port, host: address, ipv6Only: false }), 'listening');
    } catch (error) {
      close();
      if (hasCode(error, 'EADDRINUSE'))
        throw new Failure(
          `Port ${port} is in use`,
          'stop the program that has it, or choose another with --port or BUSYBAR_PORT',
        );
      throw new Failure(
        `serve cannot listen on ${address} (${messageOf(error)})`,
        'check BUSYBAR_LISTEN and BUSYBAR_PORT',
      );
    }
    servers.push(server);
    port = (server.address() as AddressInfo).port;
  }
  return { port, close };
}

/**
 * Tests new settings by listening briefly. `ownPort` is still held by the listener that would be replaced, so
 * any free port is tried in its place.
 */
export async function assertListenable(addresses: string[], port: number, ownPort: number): Promise<void> {
  // Hono's server would replace the global `Response`, which breaks the routes that are loaded after it.
  const listener = await listenWith(createServer, addresses, port === ownPort ? 0 : port);
  listener.close();
}
