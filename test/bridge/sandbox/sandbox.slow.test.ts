import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readRejects } from '../../../bridge/sandbox/rejects.ts';
import { filesIn, write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';
import { bashRecord, drop, hostWorld, leftInBridge, menuOf } from '../../support/sandbox.ts';
import { SECOND } from '../../support/world.ts';

describe("the Bash hook's records", () => {
  it('lose nothing and keep their order when importers race', async () => {
    const machine = await installedMachine();
    const ts = Math.floor(Date.now() / 1000) - 100;
    const imports = [];

    for (let step = 0; step < 8; step++) {
      for (let id = 0; id < 40; id++) {
        const staged = write(
          `${machine.paths.bridge}/.evt_${step}_${id}.tmp`,
          bashRecord(machine, { session_id: `s${id}`, prompt: `step ${step}`, ts: ts + step }),
        );
        fs.renameSync(staged, `${machine.paths.bridge}/evt_${step}_${id}.json`);
      }
      imports.push(machine.cli(['bridge', 'import']), machine.run(machine.plugin));
      await imports.at(-4);
    }
    await Promise.all(imports);

    expect(leftInBridge(machine)).toEqual([]);
    expect((await machine.sessions()).map(({ prompt }) => prompt)).toEqual(Array(40).fill('step 7'));
    expect(readRejects(machine.paths)).toEqual([]);
  });
});

describe('a hostile sandbox', () => {
  it('cannot grow the store by starting and ending sessions', async () => {
    const host = hostWorld();

    for (const round of [1, 2]) {
      for (const state of ['working', 'ended']) {
        host.pass(SECOND);
        for (let n = 0; n < 600; n++)
          drop(host, bashRecord(host, { origin: `sbx:b${n % 10}`, session_id: `${round}-${n}`, state }));
        await host.cli('bridge', 'import');
      }
    }

    expect(await host.states()).toEqual([]);
    expect(filesIn(host.paths.deliveries)).toHaveLength(1000);
  });

  it('cannot push host rows off the board, or other sandboxes out, with 10,000 files', async () => {
    const host = hostWorld({ env: { BAR_STYLE: 'lights' } });
    host.claude({ cwd: '/code/mine' }).work();
    drop(host, bashRecord(host, { origin: 'sbx:honest' }));
    await host.cli('bridge', 'import');

    for (let n = 0; n < 10_000; n++)
      drop(
        host,
        bashRecord(host, { origin: `sbx:flood-${n % 50}`, session_id: `s${n}`, state: 'permission', ts: 1 }),
      );
    const { bar, rows } = await menuOf(host);

    const sessions = await host.sessions();
    expect(sessions).toHaveLength(1001);
    expect(sessions.map(({ origin }) => origin)).toContain('sbx:honest');
    expect(bar.text).toContain('🔵');
    expect(
      rows.filter(({ depth }) => depth === 0).findIndex(({ text }) => text.includes('mine')),
    ).toBeLessThan(40);
    expect(leftInBridge(host)).toEqual([]);
    expect(filesIn(host.paths.rejects)).toHaveLength(50);
  });

  it('is reported by doctor', async () => {
    const machine = await installedMachine();
    write(`${machine.paths.bridge}/evt_1.json`, 'junk');
    await machine.cli(['bridge', 'import']);

    expect((await machine.cli(['doctor'])).stdout).toContain(
      '1 sandbox record(s) were rejected in the last day; the last, evt_1.json, because it is not JSON',
    );
  });
});
