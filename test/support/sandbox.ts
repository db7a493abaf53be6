import fs from 'node:fs';
import { readBoard } from '../../board/read.ts';
import { bridgeTransport } from '../../bridge/sandbox/transport.ts';
import { openOutbox } from '../../bridge/send.ts';
import { write } from './files.ts';
import { parseSwiftBar } from './menu-parsers.ts';
import { createWorld } from './world.ts';

export function hostWorld(options = {}) {
  const host = createWorld(options);
  write(host.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [] });
  fs.mkdirSync(host.paths.bridge);
  host.programs[host.paths.launcher] = async (args) => (await host.cli(...args)).out;
  return host;
}

/** Returns a function that does one round of the sandbox's relay: it reads the board and sends a snapshot. */
export function relayOf(sandbox, host, name = 'box') {
  const system = sandbox.system({ SANDBOX_NAME: name });
  const send = openOutbox(bridgeTransport(host.paths.bridge, system));
  return async () => send(await readBoard(system));
}

/** A host that shares only the bridge with `sandbox`. Its clock runs at the same rate, from another start. */
export function hostOf(sandbox) {
  const host = hostWorld();
  const relay = relayOf(sandbox, host);
  let sandboxTime;
  return {
    async sessions() {
      host.pass(sandbox.now - (sandboxTime ?? sandbox.now));
      sandboxTime = sandbox.now;
      await relay();
      return host.sessions();
    },
  };
}

export function bashRecord(host, fields = {}) {
  const where = { origin: 'sbx:old', project: 'shop', branch: 'main', cwd: '/code/shop', root: '/code/shop' };
  const empty = { message: '', prompt: '', pending: '', summary: '', event: 'Stop' };
  return {
    session_id: 'one',
    ...where,
    state: 'ready',
    ...empty,
    ts: Math.floor(host.now / 1000),
    ...fields,
  };
}

let dropped = 0;
export const drop = (host, content) =>
  write(`${host.paths.bridge}/evt_${String(dropped++).padStart(6, '0')}.json`, content);

export const leftInBridge = ({ paths }) => fs.readdirSync(paths.bridge);

export const menuOf = async (host) => parseSwiftBar((await host.cli('menu')).out);
