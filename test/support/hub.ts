// A hub in this process, and the relay of a guest that sends its sessions there.
import { readBoard } from '../../board/read.ts';
import { hubTransport } from '../../bridge/hub/client.ts';
import { statusSchema } from '../../bridge/hub/protocol-v1.ts';
import { openOutbox } from '../../bridge/send.ts';
import { configure, startServe } from './serving.ts';
import { createWorld } from './world.ts';

export const TOKEN = 'a-token-for-tests';
export const JOB = { source: 'ci', session_id: 'build-42' };

export async function openHub() {
  const hub = createWorld();
  configure(hub, { BUSYBAR_HUB_TOKEN: TOKEN });
  const server = await startServe(hub);
  const report = (fields, headers?) => server.post('/v1/report', { ...JOB, ...fields }, headers);
  return { hub, server, report, status: async () => statusSchema.parse((await server.get('/status')).json) };
}

/** Returns a function that does one round of `client`'s relay: it reads the board and sends a snapshot. */
export function relayTo(server, client, settings = {}) {
  configure(client, {
    BUSYBAR_HUB: server.url,
    BUSYBAR_HUB_TOKEN: TOKEN,
    BUSYBAR_HOST: 'laptop',
    ...settings,
  });
  const send = openOutbox(hubTransport(client.system()));
  return async () => send(await readBoard(client.system()));
}
