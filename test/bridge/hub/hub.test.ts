import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { hubTransport } from '../../../bridge/hub/client.ts';
import { openOutbox } from '../../../bridge/send.ts';
import { write } from '../../support/files.ts';
import { JOB, openHub, relayTo } from '../../support/hub.ts';
import { replay } from '../../support/replay.ts';
import { bashRecord, drop, hostWorld } from '../../support/sandbox.ts';
import { eventually, startServe } from '../../support/serving.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../../support/world.ts';

describe('another computer', () => {
  it.each([-3 * HOUR, 3 * HOUR])(
    'has its rows named, tagged and aged rightly with its clock %i ms off',
    async (skew) => {
      const { hub, server, status } = await openHub();
      const client = createWorld();
      client.pass(skew);
      client.claude().work().ask('git push');
      client.pass(5 * MINUTE);
      await relayTo(server, client, { BUSYBAR_HOST_TAG: '#00A4EF' })();
      expect(await hub.only()).toMatchObject({
        origin: 'remote:laptop',
        state: 'permission',
        detail: 'git push',
      });
      expect((await hub.cli('menu')).out).toContain('🔴 💻 laptop · project — needs approval · 5m');
      expect(await status()).toMatchObject({
        source: 'claude-code',
        state: 'WAIT',
        host: 'laptop',
        host_tag: '#00A4EF',
      });
    },
  );

  it.each(['03b-permission-esc', '06a-api-429', '11a-kill-9'])(
    'is as right on the hub as on its own board: %s',
    async (name) => {
      const { hub, server } = await openHub();
      const viewer = (client) => {
        const relay = relayTo(server, client);
        return { sessions: () => relay().then(() => hub.sessions()) };
      };
      expect((await replay(name, { viewer })).wrong).toEqual([]);
    },
  );

  it('stays while it renews, goes when its lease ends, and outlasts a restart of the hub', async () => {
    const { hub, server } = await openHub();
    const client = createWorld();
    client.claude().work();
    const relay = relayTo(server, client);
    await relay();
    const { since } = await hub.only();
    await server.stop();
    client.pass(30 * SECOND);
    hub.pass(30 * SECOND);
    await expect(relay()).rejects.toThrow(/did not answer/);
    await startServe(hub, server.port);
    await relay();
    hub.pass(30 * SECOND);
    expect((await hub.only()).since).toBe(since);
    hub.pass(6 * SECOND);
    expect(await hub.sessions()).toEqual([]);
  });

  it('keeps its rows alive and right when there is no room for more', async () => {
    const { hub, server, report } = await openHub();
    const client = createWorld();
    const first = client.claude().work();
    const relay = relayTo(server, client);
    await relay();
    await Promise.all(
      Array.from({ length: 98 }, (_, session_id) => report({ session_id, host: 'laptop', state: 'WORKING' })),
    );
    client.claude().work().finish();
    const asking = client.claude().work().question();
    first.ask().work().finish();
    hub.pass(30 * SECOND);
    await expect(relay()).rejects.toThrow('no room');
    hub.pass(30 * SECOND);
    expect((await hub.sessions()).filter(({ agent }) => agent === 'claude')).toMatchObject([
      { id: asking.id, state: 'waiting' },
      { id: first.id, state: 'ready' },
    ]);
  });

  it('cannot be the hub itself', async () => {
    const { hub, server } = await openHub();
    hub.claude().work();
    const settings = { BUSYBAR_HUB: server.url };
    const send = openOutbox(hubTransport(hub.system()));
    await expect(send(await readBoard(hub.system(settings)))).rejects.toThrow('cannot report to itself');
    expect(await hub.states()).toEqual(['working']);
  });

  it('loses nothing to another of the same name', async () => {
    const { hub, server } = await openHub();
    for (const client of [createWorld(), createWorld()]) {
      client.claude().work();
      await relayTo(server, client)();
    }
    expect(await hub.states()).toEqual(['working', 'working']);
  });

  it("passes on its sandboxes' sessions, and not those of its own clients", async () => {
    const { hub, server } = await openHub();
    const client = hostWorld();
    const relay = relayTo(server, client);
    drop(client, bashRecord(client));
    write(client.paths.launcher, '');
    await client.cli('bridge', 'import');
    expect(client.detached.at(-1).argv.slice(-3)).toEqual([client.paths.launcher, 'bridge', 'relay']);
    const own = await startServe(client);
    await own.post('/v1/report', { ...JOB, host: 'third' });
    await own.post('/v1/report', { source: 'cron', session_id: 'backup' });
    await relay();
    await eventually(async () =>
      expect((await hub.sessions()).map(({ project }) => project).sort()).toEqual(['cron', 'old: shop']),
    );
  });

  it('is reached by its one ssh terminal at most, and a click says where it runs', async () => {
    const { hub, report } = await openHub();
    await report({ state: 'COMPLETE', host: 'box', cwd: hub.home });
    const click = async (...commands) => {
      hub.programs.ps = () =>
        commands.map((command, index) => `${900 + index} pts/${index} ${command}`).join('\n');
      return (await hub.cli('focus', (await hub.only()).key)).err;
    };
    expect(await click('ssh -N -R 8765:hub:8765 box', 'ssh -l box other')).toMatch(
      /runs on box, and no terminal/,
    );
    expect(await click('ssh -p 22 dev@box.example.com', '/usr/bin/ssh box')).toMatch(
      /runs on box, and several/,
    );
    expect(hub.commands.flat()).not.toContain(hub.home);
    expect((await hub.only()).unseen).toBe(false);
  });
});
