import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { updateMeters } from '../../core/store/meters.ts';
import { filesIn, read, write } from '../support/files.ts';
import { createWorld, HOUR, MINUTE } from '../support/world.ts';

function metered() {
  const world = createWorld();
  const resetsAt = world.now + 2 * HOUR;
  const reading = (percent, more = {}) =>
    updateMeters(
      world.paths,
      [{ account: 'Codex', windowMinutes: 300, percent, resetsAt, at: world.now, ...more }],
      world.now,
    );
  return { world, reading, resetsAt, usage: async () => (await world.board()).usage };
}

it.each([
  [0, 'normal', '⬜⬜⬜⬜⬜⬜⬜⬜⬜⬜ 0%', '[----------] 0%'],
  [69.9, 'normal', '🟩🟩🟩🟩🟩🟩⬜⬜⬜⬜ 69%', '[######----] 69%'],
  [70, 'amber', '🟧🟧🟧🟧🟧🟧🟧⬜⬜⬜ 70%', '[#######---] 70%'],
  [90, 'red', '🟥🟥🟥🟥🟥🟥🟥🟥🟥⬜ 90%', '[#########-] 90%'],
  [140, 'red', '🟥🟥🟥🟥🟥🟥🟥🟥🟥🟥 100%', '[##########] 100%'],
])('%d%% is %s', async (percent, level, inMenu, inTerminal) => {
  const { world, reading, usage } = metered();

  reading(percent);

  expect(await usage()).toMatchObject([{ level }]);
  expect((await world.cli('menu')).out).toContain(`${inMenu} Codex 5h · resets in 2h |`);
  expect((await world.cli('status')).out).toContain(`Usage\n${inTerminal} Codex 5h · resets in 2h`);
});

it('greys when old, and is dropped at its reset', async () => {
  const { world, reading, usage } = metered();
  reading(95);

  world.pass(HOUR);
  expect((await world.cli('menu')).out).toContain('⬛⬜ 95% Codex 5h · resets in 1h · 1h ago');
  world.pass(HOUR);

  expect([await usage(), filesIn(world.paths.meters)]).toEqual([[], []]);
});

it('never jumps back for an aged figure, and starts anew with the next window', async () => {
  const { world, reading, usage, resetsAt } = metered();
  reading(60);
  world.pass(MINUTE);

  reading(20, { resetsAt: resetsAt + 2000 });
  reading(99, { resetsAt: resetsAt - HOUR });
  expect(await usage()).toMatchObject([{ percent: 60 }]);

  reading(3, { resetsAt: resetsAt + 5 * HOUR });
  reading(60);
  expect(await usage()).toMatchObject([{ percent: 3 }]);
});

it('follows a lower figure that is known to be newer, as after a change of plan', async () => {
  const { world, reading, usage } = metered();
  const before = world.now;
  reading(95, { isDated: true });
  world.pass(10 * MINUTE);

  reading(19, { isDated: true });
  reading(95, { isDated: true, at: before });

  expect(await usage()).toMatchObject([{ percent: 19 }]);
});

describe('the GLM Coding Plan', () => {
  async function withPlan(answer, status = 200) {
    const requests = [];
    const server = http.createServer(({ url, headers }, response) => {
      requests.push([url, headers.authorization]);
      response.writeHead(status).end(JSON.stringify(answer));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const world = createWorld({ env: { GLM_API_URL: `http://127.0.0.1:${server.address().port}` } });
    world.programs[world.paths.launcher] = async (args) => (await world.cli(...args)).out;
    return { world, requests };
  }

  it('is not asked without a key, and with one only every 15 minutes, detached', async () => {
    const nextResetTime = Date.now() + HOUR;
    const limits = [
      { type: 'TOKENS_LIMIT', unit: 3, number: 5, percentage: 12, nextResetTime },
      { type: 'CREDIT_LIMIT', unit: 6, number: 1, percentage: 75 },
      { type: 'TIME_LIMIT', percentage: 1 },
      { type: 'NEW_KIND' },
    ];
    const { world, requests } = await withPlan({ success: true, data: { limits } });
    await world.cli('menu');
    await world.cli('config', 'set', 'GLM_API_KEY', 'secret.key');

    for (let minute = 0; minute < 20; minute++) {
      await world.cli('menu');
      world.pass(MINUTE);
    }

    expect(requests).toEqual(Array(2).fill(['/api/monitor/usage/quota/limit', 'secret.key']));
    expect(world.ran.filter(({ argv }) => argv[1] === 'fetch-usage')).toMatchObject(
      Array(2).fill({ detached: true }),
    );
    expect((await world.board()).usage).toMatchObject([
      { account: 'GLM', windowMinutes: 300, percent: 12, resetsAt: new Date(nextResetTime).toISOString() },
      { account: 'GLM', windowMinutes: 10_080, percent: 75, resetsAt: null },
      { account: 'GLM tools', percent: 1 },
    ]);
  });

  it.each([
    [{}, 401, 'HTTP 401'],
    [{ success: false, code: 1001 }, 200, 'holds no quota'],
  ])('names the cause of the answer %j, and never the key', async (answer, status, cause) => {
    const { world } = await withPlan(answer, status);
    write(world.paths.config, 'GLM_API_KEY=secret.key');

    const { code, err } = await world.cli('fetch-usage');

    expect([code, err]).toEqual([1, expect.stringContaining(cause)]);
    expect(err + read(world.paths.failureLog) + (await world.cli('config')).out).not.toContain('secret');
  });
});
