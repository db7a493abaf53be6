import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { readRejects } from '../../../bridge/sandbox/rejects.ts';
import { filesIn, read } from '../../support/files.ts';
import { drop, hostWorld, menuOf } from '../../support/sandbox.ts';
import { DAY, desk, meterWith, snapshotWith, usageOf } from '../../support/sandbox-meters.ts';
import { MINUTE, SECOND } from '../../support/world.ts';

describe('a lying sandbox', () => {
  it.each([
    ['no object', () => 'text'],
    ['a blank account', () => meterWith({ account: ' \n' })],
    ['a long account', () => meterWith({ account: 'x'.repeat(65) })],
    ['a window of a year', () => meterWith({ windowMinutes: 365 * 1440 })],
    ['a window of nothing', () => meterWith({ windowMinutes: 0 })],
    ['101 percent', () => meterWith({ percent: 101 })],
    ['a negative age', () => meterWith({ age: -DAY })],
    ['a reset far beyond its window', (now) => meterWith({ resetsAt: now + DAY })],
    ['a reset in the past', (now) => meterWith({ resetsAt: now - MINUTE })],
  ])('loses only the meter that has %s', async (_, badMeter) => {
    const host = hostWorld();

    drop(host, snapshotWith([badMeter(host.now), meterWith({ account: 'Good' })]));

    expect(await host.board()).toMatchObject({
      sessions: [{ origin: 'sbx:liar' }],
      usage: [{ account: 'Good' }],
    });
    expect(readRejects(host.paths)).toEqual([]);
  });

  it.each([[null], ['text'], [Array(9).fill(meterWith())]])(
    'keeps its sessions with a bad list (%#)',
    async (meters) => {
      const host = hostWorld();

      drop(host, snapshotWith(meters));

      expect(await host.board()).toMatchObject({ sessions: [{ origin: 'sbx:liar' }], usage: [] });
    },
  );

  it("cannot fill the store, push the host's meter down, or keep an honest sandbox's out", async () => {
    const { host, addSandbox, pass, hostReply } = desk();
    await hostReply(20);
    for (let box = 0; box < 10; box++) {
      const junk = Array.from({ length: 8 }, (_, n) => meterWith({ account: `A${box}-${n}` }));
      drop(host, snapshotWith(junk, `liar${box}`));
      await pass(SECOND);
    }
    await addSandbox().reply(42);
    await pass();

    expect(filesIn(host.paths.meters)).toHaveLength(17);
    expect((await usageOf(host))[0]).toMatchObject({ account: 'Claude', percent: 20 });
    await pass(31 * MINUTE);
    expect((await usageOf(host))[0]).toMatchObject({ account: 'Claude', percent: 42 });
  });

  it("cannot add to the quotas of the host's sessions", async () => {
    const { host, pass, hostReply } = desk();
    await hostReply(20);

    drop(host, snapshotWith([meterWith(), meterWith({ windowMinutes: 60 })]));
    await pass();

    const { all } = await readBoard(host.system());
    expect(all.find(({ origin }) => origin === 'host').glance.quotas).toEqual([{ name: '5h', left: 80 }]);
  });

  it('gets its text shown as text, and no field of its own stored', async () => {
    const host = hostWorld();
    const account = '../x\n---\n\x1b[2J | bash=/bin/sh';

    drop(host, snapshotWith([meterWith({ account, fellAt: host.now + DAY, isFromSandbox: false })]));

    const rows = (await menuOf(host)).rows.filter(({ text }) => text.includes('99%'));
    expect(rows).toMatchObject([{ text: expect.stringContaining('99% 📦 ../x ↵') }]);
    expect(JSON.stringify(rows[0].params)).not.toContain('/bin/sh');
    expect((await host.cli('status')).out).not.toContain('\x1b[2J');
    expect(filesIn(host.paths.meters).map((file) => read(file))).toEqual([
      expect.not.stringContaining('fellAt'),
    ]);
  });
});
