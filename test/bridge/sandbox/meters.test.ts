import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { hubTransport } from '../../../bridge/hub/client.ts';
import { openIntake } from '../../../bridge/hub/intake.ts';
import { bridgeTransport } from '../../../bridge/sandbox/transport.ts';
import { openOutbox } from '../../../bridge/send.ts';
import { LARGEST_SNAPSHOT_BYTES } from '../../../core/model/snapshot.ts';
import { updateMeters } from '../../../core/store/meters.ts';
import { handleHook } from '../../../hooks/run-hook.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { leftInBridge } from '../../support/sandbox.ts';
import { DAY, desk, meterWith, snapshotWith, usageOf } from '../../support/sandbox-meters.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../../support/world.ts';

const minutesOld = (host, { updatedAt }) => Math.round((host.now - Date.parse(updatedAt)) / MINUTE);
const inodesOf = ({ paths }) => filesIn(paths.meters).map((file) => fs.statSync(file).ino);

describe("a sandbox's meter", () => {
  it("comes from Claude Code's status line and Codex's rollout, and is marked", async () => {
    const { host, addSandbox, pass, resetsAt } = desk();
    const { world, reply } = addSandbox();
    const rate_limits = { primary: { used_percent: 75, window_minutes: 10_080, resets_at: resetsAt / 1000 } };
    const line = {
      timestamp: new Date(world.now).toISOString(),
      type: 'event_msg',
      payload: { type: 'token_count', rate_limits },
    };
    const transcript_path = write(`${world.home}/rollout.jsonl`, `${JSON.stringify(line)}\n`);
    const payload = { hook_event_name: 'Stop', session_id: 'one', cwd: world.home, transcript_path };
    handleHook(
      'codex',
      { payload, at: world.now, parentPid: world.spawn({ name: 'codex' }) },
      world.system(),
    );
    await reply(42);

    await pass();

    expect(await usageOf(host)).toMatchObject([
      { account: 'Claude', windowMinutes: 300, percent: 42, level: 'normal' },
      { account: 'Codex', windowMinutes: 10_080, percent: 75, level: 'amber' },
    ]);
    expect((await host.cli('menu')).out).toContain('42% 📦 Claude 5h · resets in');
    expect((await host.cli('status')).out).toContain('75% 📦 Codex 7d · resets in');
  });

  it('outlives the sandbox until its reset, though no board was read while the sandbox ran', async () => {
    const { host, addSandbox, pass } = desk();
    await addSandbox().reply(42);
    await pass();

    host.pass(3 * HOUR);
    expect(await usageOf(host)).toMatchObject([{ percent: 42, level: 'stale' }]);
    expect(filesIn(host.paths.deliveries)).toEqual([]);

    host.pass(HOUR);
    expect([await usageOf(host), filesIn(host.paths.meters)]).toEqual([[], []]);
  });

  it('turns grey despite heartbeats, which write no meter, until a reply confirms it', async () => {
    const { host, addSandbox, pass } = desk();
    const { reply } = addSandbox();
    await reply(42);
    await pass();
    const inodes = inodesOf(host);

    await pass(29 * MINUTE);
    expect([await usageOf(host), inodesOf(host)]).toMatchObject([[{ level: 'normal' }], inodes]);
    await pass(2 * MINUTE);
    expect([await usageOf(host), inodesOf(host)]).toMatchObject([[{ level: 'stale' }], inodes]);

    await reply(42);
    await pass();
    expect(await usageOf(host)).toMatchObject([{ level: 'normal' }]);
  });

  it('is sent when its figure changes, and not as it ages', async () => {
    const { host, addSandbox, pass } = desk();
    const { world, reply, relay } = addSandbox();
    await reply(42);
    await pass();

    world.pass(5 * SECOND);
    await relay();
    expect(leftInBridge(host)).toEqual([]);

    await reply(43);
    await relay();
    expect(await usageOf(host)).toMatchObject([{ percent: 43 }]);
  });

  it.each([-2 * DAY, HOUR])(
    "has the right age and reset when the sandbox's clock is off by %i ms",
    async (skew) => {
      const { host, addSandbox, pass, resetsAt } = desk();
      const { world, reply } = addSandbox('box', skew);
      await reply(42);
      await pass(4 * MINUTE);

      world.pass(-skew);
      await pass(MINUTE);

      const [meter] = await usageOf(host);
      expect([minutesOld(host, meter), Date.parse(meter.resetsAt)]).toEqual([5, resetsAt]);
    },
  );

  it("is not confirmed by clocks that stood still during the host's sleep", async () => {
    const { host, addSandbox, pass } = desk();
    const [first, second] = [addSandbox('one'), addSandbox('two')];
    await first.reply(40);
    await pass(2 * MINUTE);
    await second.reply(45);
    await pass();

    host.pass(HOUR);
    await pass(MINUTE);

    expect(await usageOf(host)).toMatchObject([{ percent: 45, level: 'stale' }]);
  });

  it('is one for all sandboxes of an account, with the newest figure', async () => {
    const { host, addSandbox, pass } = desk();
    const [first, second] = [addSandbox('one'), addSandbox('two')];
    await first.reply(80);
    await pass(2 * MINUTE);

    await second.reply(10);
    await pass();
    await pass(MINUTE);

    expect(await usageOf(host)).toMatchObject([{ percent: 10 }]);
    expect(filesIn(host.paths.meters)).toHaveLength(1);
  });

  it("takes the place of the host's own only while that is grey and older", async () => {
    const { host, addSandbox, pass, hostReply } = desk();
    const { reply } = addSandbox();
    await reply(5);
    await pass(MINUTE);
    await hostReply(20);
    await pass(31 * MINUTE);
    expect(await usageOf(host)).toMatchObject([{ percent: 20, level: 'stale' }]);

    await reply(95);
    await pass();
    expect(await usageOf(host)).toMatchObject([{ percent: 95, level: 'red' }]);

    await hostReply(21);
    await pass(MINUTE);
    await reply(96);
    await pass();
    expect((await host.cli('status')).out).toContain('21% Claude 5h');
    expect(await usageOf(host)).toHaveLength(1);
  });

  it('has its room in a snapshot that is full of sessions', async () => {
    const { host, addSandbox } = desk();
    const { world } = addSandbox();
    const meters = Array.from({ length: 9 }, (_, n) =>
      meterWith({ account: `${n}${'語'.repeat(63)}`, at: world.now - n }),
    );
    updateMeters(world.paths, meters, world.now);
    const loaded = await readBoard(world.system());

    for (let length = 280; length <= 300; length++) {
      const text = '語'.repeat(length);
      const row = {
        ...loaded.all[0],
        cwd: text,
        project: text,
        title: text,
        prompt: text,
        detail: text,
        name: text,
      };
      await openOutbox(bridgeTransport(host.paths.bridge, world.system()))({
        ...loaded,
        all: Array(100).fill(row),
      });
    }

    const sizes = filesIn(host.paths.bridge).map((file) => fs.statSync(file).size);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(LARGEST_SNAPSHOT_BYTES);
    expect(Math.max(...sizes)).toBeGreaterThan(LARGEST_SNAPSHOT_BYTES - 1500);
    const sent = JSON.parse(read(filesIn(host.paths.bridge)[0])).meters;
    expect(sent.map(({ account }) => account[0]).join('')).toBe('01234567');
  });
});

it('a hub is sent no meters, and takes none', async () => {
  const { host, hostReply } = desk();
  const hub = createWorld();
  const sent = [];
  await hostReply(20);

  const transport = { ...hubTransport(host.system()), send: (snapshot) => void sent.push(snapshot) };
  await openOutbox(transport)(await readBoard(host.system()));
  await openIntake(hub.system(), () => {}).takeSnapshot(snapshotWith([meterWith()]), 'sender');

  expect(sent).toEqual([expect.not.objectContaining({ meters: expect.anything() })]);
  expect(await hub.board()).toMatchObject({ sessions: [{ origin: 'remote:liar' }], usage: [] });
});
