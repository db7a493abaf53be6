import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { installedMachine } from '../../support/installed.ts';
import { ask, configure } from '../../support/serving.ts';

describe('claudebar open', () => {
  it('starts serve once and opens the browser, and uninstall stops it', async () => {
    const machine = await installedMachine();
    const spare = http.createServer().listen(0, '127.0.0.1');
    await once(spare, 'listening');
    const { port } = spare.address();
    expect((await machine.cli(['serve', '--port', `${port}`])).stderr).toContain(`Port ${port} is in use`);
    await once(spare.close(), 'close');
    configure(machine, { BUSYBAR_PORT: port });
    onTestFinished(() => ask(port, 'POST', '/shutdown').catch(() => {}));

    for (let run = 0; run < 2; run++)
      expect((await machine.cli(['open'])).stdout).toBe(`The board is at http://127.0.0.1:${port}/`);
    expect(machine.calls().at(-1)).toMatch(`open http://127.0.0.1:${port}/`);
    expect((await ask(port, 'GET', '/')).text).toContain('EventSource');
    expect((await machine.cli(['serve'])).stderr).toContain('already running');
    expect((await machine.cli(['open', '--phone'])).stderr).toContain('install --lan');

    await machine.cli(['uninstall', '--purge']);
    await expect(ask(port, 'GET', '/hub')).rejects.toThrow('ECONNREFUSED');
    expect(fs.existsSync(machine.paths.home)).toBe(false);
  });
});
