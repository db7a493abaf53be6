import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { read } from '../../support/files.ts';
import { openHub, TOKEN } from '../../support/hub.ts';
import { barFor, configure } from '../../support/serving.ts';
import { createWorld } from '../../support/world.ts';

describe('install', () => {
  const settingOf = async (world, key) => (await world.cli('config', 'get', key)).out.trim();

  it('--lan makes a token once, and a service; --no-lan closes it again', async () => {
    const world = createWorld();
    const unit = `${world.home}/.config/systemd/user/claudebar-serve.service`;
    const { out } = await world.cli('install', '--lan');
    const token = await settingOf(world, 'BUSYBAR_HUB_TOKEN');
    expect(token).toMatch(/^[\da-f]{32}$/);
    expect(out).toContain(`:8765 --token ${token}`);
    expect(out).toContain('leave it running: claudebar serve');
    await world.cli('install', '--lan');
    expect([
      await settingOf(world, 'BUSYBAR_HUB_TOKEN'),
      await settingOf(world, 'BUSYBAR_LISTEN'),
      fs.existsSync(unit),
    ]).toEqual([token, '0.0.0.0', true]);
    await world.cli('install', '--no-lan');
    expect([await settingOf(world, 'BUSYBAR_LISTEN'), fs.existsSync(unit)]).toEqual(['127.0.0.1', false]);
  });

  it('a token goes to no hub but its own, and the listener opens no wider than it was told', async () => {
    const { server } = await openHub();
    const world = createWorld();
    const settings = () =>
      Promise.all(['BUSYBAR_HUB_TOKEN', 'BUSYBAR_LISTEN'].map((key) => settingOf(world, key)));
    configure(world, { BUSYBAR_LISTEN: '192.0.2.1', BUSYBAR_HUB_TOKEN: 'its-own-token' });
    await world.cli('install', '--lan');
    expect(await settings()).toEqual(['its-own-token', '192.0.2.1']);
    expect((await world.cli('install', '--lan', '--token', 'short')).err).toContain('at least 8');

    await world.cli('install', '--hub', server.url);
    expect(await settings()).toEqual(['', '127.0.0.1']);
    await world.cli('install', '--hub', server.url, '--token', TOKEN);
    await world.cli('install', '--hub', `${server.url}/`);
    expect(await settings()).toEqual([TOKEN, '127.0.0.1']);
    await world.cli('install', '--lan');
    expect(await settings()).toEqual([expect.stringMatching(/^[\da-f]{32}$/), '0.0.0.0']);
    expect((await world.cli('install', '--no-hub')).code).toBe(0);
    await world.cli('install', '--no-lan');
    expect(await settings()).toEqual(['', '127.0.0.1']);

    await world.cli('install', '--hub', server.url);
    world.env.BUSYBAR_HUB_TOKEN = TOKEN;
    await world.cli('install', '--hub', server.url.replace('127.0.0.1', 'localhost'));
    expect(read(world.paths.config)).toContain(TOKEN);
  });

  it("a client is kept from painting the hub's BUSY Bar, unless it is a standby", async () => {
    const { server } = await openHub();
    const client = createWorld();
    const { address } = await barFor(client);
    expect(await client.cli('install', '--hub', server.url, '--device', address)).toMatchObject({
      code: 2,
      err: expect.stringContaining('--standby'),
    });
    await client.cli('install', '--hub', server.url);
    for (const command of [['busybar', 'setup', '--device', address], ['doctor']])
      expect((await client.cli(...command)).out).toContain('the two will fight');
  });

  it('--hub checks the address and the token before it changes anything', async () => {
    const { server } = await openHub();
    const client = createWorld();
    const join = (...flags) => client.cli('install', '--hub', server.url, ...flags);
    expect(await join('--token', 'wrong')).toMatchObject({
      code: 1,
      err: expect.stringContaining('refused the token'),
    });
    expect(await join('--token', TOKEN, '--tag', 'LONG')).toMatchObject({ code: 2 });
    expect(await join('--token', TOKEN, '--standby')).toMatchObject({
      code: 1,
      err: expect.stringContaining('--device'),
    });
    expect(await client.cli('install', '--hub', `${server.url}/other`)).toMatchObject({
      err: expect.stringContaining('not a claudebar hub'),
    });
    expect(fs.existsSync(client.paths.home)).toBe(false);

    expect((await join('--token', TOKEN, '--tag', '#00A4EF')).out).toContain('The hub answered');
    expect(await settingOf(client, 'BUSYBAR_HOST_TAG')).toBe('#00A4EF');
    expect(client.detached.at(-1).argv.slice(-3)).toEqual([client.paths.launcher, 'bridge', 'relay']);
    expect((await client.cli('doctor')).out).toContain(`✓ The hub at ${server.url}`);
    await server.stop();
    expect((await client.cli('doctor')).out).toContain(`✗ The hub at ${server.url} did not answer`);
    await client.cli('install', '--no-hub');
    expect(await settingOf(client, 'BUSYBAR_HUB')).toBe('');
  });
});
