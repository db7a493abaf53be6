import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { read, write } from '../support/files.ts';
import { createWorld, HOUR, MINUTE } from '../support/world.ts';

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
