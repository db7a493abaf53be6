import { describe, expect, it } from 'vitest';
import { computerName } from '../../../bridge/hub/client.ts';
import { standbySchema } from '../../../bridge/hub/protocol-v1.ts';
import { loadConfig } from '../../../core/config/load.ts';
import { barFor, configure, eventually, previewOf, startServe } from '../../support/serving.ts';
import { createWorld } from '../../support/world.ts';

const KEY = '1234567890';

describe('a standby', () => {
  async function twoComputers() {
    const hub = createWorld();
    const second = createWorld();
    const bar = await barFor(hub, { key: KEY });
    const connection = {
      BUSYBAR_TRANSPORT: 'wifi',
      BUSYBAR_DEVICE: bar.address,
      BUSYBAR_TOKEN: KEY,
      BUSYBAR_STYLE: 'board',
    };
    const setUpHub = (more) => configure(hub, { ...connection, BUSYBAR_HOST: 'desk', ...more });
    setUpHub({});
    hub
      .claude({ cwd: `${hub.home}/shop` })
      .work()
      .ask();
    second.claude({ cwd: `${second.home}/blog` }).work();
    const server = await startServe(hub);
    const flags = [
      '--hub',
      server.url,
      '--standby',
      '--device',
      bar.address,
      '--device-token',
      KEY,
      '--style',
      'board',
    ];
    expect(await second.cli('install', ...flags)).toMatchObject({ code: 0, err: '' });
    const standby = await startServe(second);
    const shows = (world, owner) =>
      eventually(async () =>
        expect([bar.canvas.owner(), bar.canvas.picture('front')]).toEqual([owner, await previewOf(world)]),
      );
    await eventually(async () => expect(await hub.states()).toEqual(['permission', 'working']));
    await shows(hub, 'claudebar');
    return {
      hub,
      second,
      bar,
      server,
      standby,
      shows,
      setUpHub,
      view: async () => standbySchema.parse((await standby.get('/standby')).json),
    };
  }

  it('paints while the hub is away, and hands back when it returns', async () => {
    const { hub, second, bar, server, standby, shows, view } = await twoComputers();
    expect((await standby.get('/hub')).json.role).toBe('standby');
    expect(await view()).toMatchObject({ up: true, takeover: false, hub_style: 'board' });
    await server.stop();
    await shows(second, 'claudebar-standby');
    expect(await view()).toMatchObject({ up: false, takeover: true });

    await startServe(hub, server.port);
    await shows(hub, 'claudebar');
    await eventually(async () =>
      expect(await view()).toMatchObject({ up: true, takeover: false, rendering: false, queued: 0 }),
    );
    const painters = bar
      .draws()
      .filter(({ status }) => status === 200)
      .map(({ json }) => json().application_name);
    expect(painters.filter((name, index) => name !== painters[index - 1])).toEqual([
      'claudebar',
      'claudebar-standby',
      'claudebar',
    ]);
  });

  it('paints for a hub that has no BUSY Bar set up, even one of its own name', async () => {
    const { hub, second, server, shows, setUpHub } = await twoComputers();
    await server.stop();
    setUpHub({ BUSYBAR_TRANSPORT: 'off', BUSYBAR_HOST: computerName(loadConfig(second.paths, {}).config) });
    await startServe(hub, server.port);
    await shows(hub, 'claudebar-standby');
  });

  it("paints everyone's sessions for a hub that has lost the BUSY Bar, in place of the picture that it left", async () => {
    const { hub, bar, server, shows, setUpHub, view } = await twoComputers();
    await server.stop();
    const left = { id: 'front', type: 'xpmbitmap', z_index: 1, data: '! XPM2\n1 1 1 1\nA c #FFFFFF\nA' };
    expect(bar.canvas.draw({ application_name: 'claudebar', priority: 30, elements: [left] })).toBe(200);
    setUpHub({ BUSYBAR_TOKEN: '0000' });
    await startServe(hub, server.port);
    await shows(hub, 'claudebar-standby');
    expect(await view()).toMatchObject({ up: true, takeover: true, hub_device_ok: false });
  });
});
