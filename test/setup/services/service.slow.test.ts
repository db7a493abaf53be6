import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';
import { ask, barFor, configure, eventually } from '../../support/serving.ts';
import { createWorld } from '../../support/world.ts';

async function takePort() {
  const server = http.createServer((_, reply) => reply.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, free: () => once(server.close(), 'close') };
}

/** A machine whose fake service manager starts `serve` once, and never again by itself. */
async function managedMachine() {
  const machine = await installedMachine();
  const { port, free } = await takePort();
  configure(machine, { BUSYBAR_PORT: port });
  const state = `${machine.stubs}/enabled`;
  const manager = `#!/bin/sh
case "$*" in
  *is-active*|print*) test -e ${state} && echo "pid = $(cat ${state})" ;;
  *disable*|bootout*) rm -f ${state} ;;
  *enable*|bootstrap*) ${machine.paths.launcher} serve >/dev/null 2>&1 & echo $! >${state} ;;
esac
`;
  for (const name of ['systemctl', 'launchctl']) write(`${machine.stubs}/${name}`, manager, 0o755);
  const bar = await barFor(createWorld());
  onTestFinished(() => machine.cli(['uninstall']).then(() => {}));
  const setUp = () => machine.cli(['busybar', 'setup', '--transport', 'usb', '--device', bar.address]);
  return {
    machine,
    port,
    free,
    setUp,
    instance: async (at = port) => (await ask(at, 'GET', '/hub')).json.instance,
  };
}

describe('serve as a service', () => {
  it('takes the place of one that was started by hand, and is then left alone', async () => {
    const { machine, free, setUp, instance } = await managedMachine();
    await free();
    await machine.cli(['open']);
    const loose = await instance();
    expect((await setUp()).stdout).toContain('The Bar shows the board');
    const managed = await instance();
    await setUp();
    expect([managed === loose, await instance()]).toEqual([false, managed]);
  });

  it('is not reported as running when its port is taken', async () => {
    const { port, setUp } = await managedMachine();
    const { stdout } = await setUp();
    expect(stdout).toContain(`does not answer on port ${port}`);
    expect(stdout).not.toContain('The Bar shows the board');
  });

  it('keeps its port while a new one is taken, and then follows', async () => {
    const { machine, port, free, instance } = await managedMachine();
    const busy = await takePort();
    await free();
    await machine.cli(['open']);
    const first = await instance();
    configure(machine, { BUSYBAR_PORT: busy.port, BUSYBAR_STYLE: 'board' });
    await eventually(async () => expect((await ask(port, 'GET', '/hub')).json.style).toBe('board'));
    expect(await instance()).toBe(first);
    await busy.free();
    await eventually(async () => expect(await instance(busy.port)).toBeDefined());
    expect((await machine.cli(['install', '--hub', `127.0.0.1:${busy.port}`])).stderr).toContain(
      'That hub is this computer',
    );
  });
});
