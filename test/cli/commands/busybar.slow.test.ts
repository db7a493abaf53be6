import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeAnim } from '../../support/anim-decoder.ts';
import { KEY, worldWithBusyBar } from '../../support/busybar.ts';
import { read } from '../../support/files.ts';
import { barFor, configure, pixelsIn, previewOf } from '../../support/serving.ts';
import { createWorld } from '../../support/world.ts';

describe('the busybar commands', () => {
  async function installed(platform = 'linux') {
    const world = createWorld({ platform });
    await world.cli('install', '--no-deps');
    return { world, bar: await barFor(world, { key: KEY }) };
  }

  it.each([
    [
      'linux',
      '.config/systemd/user/claudebar-serve.service',
      /ExecStart=.*claudebar" serve\nRestart=on-failure/,
    ],
    ['darwin', 'Library/LaunchAgents/com.claudebar.serve.plist', /<string>serve<\/string>[^]*KeepAlive/],
  ])(
    'setup checks, saves and installs a service on %s, which uninstall removes',
    async (platform, unit, content) => {
      const { world, bar } = await installed(platform);
      for (const manager of ['systemctl', 'launchctl']) world.programs[manager] = () => '';
      const file = `${world.home}/${unit}`;
      expect(fs.existsSync(file)).toBe(false);
      const { code, out, err } = await world.cli('busybar', 'setup', '--device', bar.address, '--token', KEY);
      expect([code, err]).toEqual([0, '']);
      expect(out).toContain('firmware 1.4.1');
      expect(read(file)).toMatch(content);
      expect(world.commands.at(-1).join(' ')).toMatch(/(enable --now|bootstrap) .*claudebar.serve/);
      expect(read(world.paths.config)).toMatch(
        new RegExp(`^BUSYBAR_TRANSPORT=wifi$[^]*^BUSYBAR_TOKEN=${KEY}$`, 'm'),
      );
      expect(fs.statSync(world.paths.config).mode & 0o77).toBe(0);

      const doctor = (await world.cli('doctor')).out;
      expect(doctor).toMatch(/✗ claudebar serve is not running[^]*✓ Reached the Bar at .* firmware 1.4.1/);
      expect(out + doctor + read(file) + (await world.cli('config')).out).not.toContain(KEY);
      await world.cli('uninstall');
      expect(fs.existsSync(file)).toBe(false);
    },
  );

  it('setup saves nothing that does not work, and off takes the service away', async () => {
    const { world, bar } = await installed();
    const before = read(world.paths.config);
    const setUp = (...flags) => world.cli('busybar', 'setup', ...flags);
    expect(await setUp()).toMatchObject({ code: 2, err: expect.stringContaining('--transport') });
    expect(await setUp('--transport', 'wifi')).toMatchObject({
      code: 1,
      err: expect.stringContaining('--device'),
    });
    expect(await setUp('--device', `http://${bar.address}`)).toMatchObject({ code: 2 });
    expect(await setUp('--device', bar.address, '--token', '1111')).toMatchObject({
      code: 1,
      err: expect.stringContaining('refused'),
    });
    expect(read(world.paths.config)).toBe(before);

    await setUp('--device', bar.address, '--token', KEY);
    await setUp('--transport', 'off');
    expect(fs.existsSync(`${world.home}/.config/systemd/user/claudebar-serve.service`)).toBe(false);
  });

  it('setup sends a key only over the transport that it is for', async () => {
    const { world, bar } = await installed();
    const setUp = (...flags) => world.cli('busybar', 'setup', ...flags);
    const cloud = await barFor(world, { cloudToken: 'cloud-token' });
    world.env.BUSYBAR_CLOUD_URL = `http://${cloud.address}/busybar`;
    await setUp('--device', bar.address, '--token', KEY);
    expect((await setUp('--transport', 'cloud')).err).toContain('needs a token');
    expect((await setUp('--transport', 'cloud', '--token', 'cloud-token')).code).toBe(0);
    expect((await setUp('--device', bar.address)).err).toContain('refused');
    expect((await setUp('--device', bar.address, '--token', KEY)).code).toBe(0);
    const sentTo = ({ requests }) => JSON.stringify(requests.map(({ headers }) => headers));
    expect(sentTo(cloud)).not.toContain(KEY);
    expect(sentTo(bar)).not.toContain('cloud-token');
    world.env.BUSYBAR_TOKEN = KEY;
    await setUp('--transport', 'off');
    expect(read(world.paths.config)).not.toContain(KEY);
  });

  it('uninstall --purge is refused while CUSTOM is bound, so that its theme can still be restored', async () => {
    const { world } = await worldWithBusyBar();
    await world.cli('busybar', 'theme', '--bind');
    expect(await world.cli('uninstall', '--purge')).toMatchObject({
      code: 1,
      err: expect.stringContaining('--restore'),
    });
    await world.cli('busybar', 'theme', '--restore');
    expect((await world.cli('uninstall', '--purge')).code).toBe(0);
  });

  it('refuses a mistyped address in place of trying the default one', async () => {
    const world = createWorld();
    configure(world, { BUSYBAR_TRANSPORT: 'wifi', BUSYBAR_DEVICE: 'http://127.0.0.1:1/' });
    for (const command of [['serve'], ['busybar', 'screenshot']])
      expect(await world.cli(...command)).toMatchObject({
        code: 1,
        err: expect.stringMatching(/BUSYBAR_DEVICE=.* is not valid/),
      });
  });

  it('screenshot saves both displays', async () => {
    const { world, named, showsPreview, start } = await worldWithBusyBar();
    named('shop').work().ask();
    await start();
    await showsPreview();
    const shot = async (...flags) => {
      await world.cli('busybar', 'screenshot', `${world.home}/shot.png`, '--scale', '1', ...flags);
      return pixelsIn(`${world.home}/shot.png`);
    };
    expect(await shot()).toEqual(await previewOf(world));
    expect((await shot('--back')).filter((_, index) => index % 160 < 148)).toEqual(
      await previewOf(world, '--back'),
    );
  });

  it.each(['1.1.1', '1.4.1'])('theme installs on %s, binds CUSTOM and restores it', async (firmware) => {
    const { world, bar } = await worldWithBusyBar({ firmware });
    const original = bar.profile;
    for (let run = 0; run < 2; run++) expect((await world.cli('busybar', 'theme', '--bind')).code).toBe(0);
    const { bg_path } = JSON.parse(bar.files.get('/ext/apps_assets/busy/themes/claudebar/theme.json'));
    expect(decodeAnim(bar.files.get(bg_path))).toMatchObject({
      format: bar.firmware.format,
      width: 72,
      height: 16,
    });
    expect(bar.profile.busy_bar_settings).toEqual({ ...original.busy_bar_settings, theme: 'claudebar' });

    expect((await world.cli('busybar', 'theme', '--restore')).out).toContain('on_air');
    expect(bar.profile).toEqual({ ...original, profile_timestamp_ms: expect.any(Number) });
    expect((await world.cli('busybar', 'theme', '--restore')).code).toBe(1);
  });
});
