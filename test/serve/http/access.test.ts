import { describe, expect, it } from 'vitest';
import { callerRoleOf, openRateLimit, viewerKeyFor } from '../../../serve/http/access.ts';
import { JOB, openHub, TOKEN } from '../../support/hub.ts';
import { ask } from '../../support/serving.ts';
import { createWorld, SECOND } from '../../support/world.ts';

/** The header with which a proxy on this machine passes on a request from another computer. */
const FROM_ANOTHER_COMPUTER = { 'X-Forwarded-For': '192.0.2.7' };

describe('access control', () => {
  const ROUTES = [
    'GET /status',
    'GET /health',
    'GET /hub',
    'GET /',
    'GET /events',
    'GET /full-text',
    'GET /v1/snapshots',
    'POST /state',
    'POST /v1/report',
    'POST /redraw',
  ];

  it.each([
    ['another computer without the token', FROM_ANOTHER_COMPUTER, 401],
    [
      'another computer with a wrong token',
      { ...FROM_ANOTHER_COMPUTER, 'X-Busybar-Token': `${TOKEN}x` },
      401,
    ],
    ['a web page', { Origin: 'https://example.com' }, 403],
    ['a page on another port', { Origin: 'http://127.0.0.1:1' }, 403],
    ['a sandboxed frame', { Origin: 'null' }, 403],
    ["a page's script tag", { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'script' }, 403],
    [
      'a page whose name was pointed at loopback',
      { Host: '127.0.0.1.example.com', Origin: 'http://127.0.0.1.example.com' },
      403,
    ],
  ])('%s can neither read nor post', async (_, headers, expected) => {
    const { hub, server } = await openHub();
    for (const [method, route] of ROUTES.map((line) => line.split(' '))) {
      const { status } = await ask(server.port, method, route, {
        headers,
        body: method === 'POST' ? JOB : undefined,
      });
      expect([route, status]).toEqual([route, expected]);
    }
    expect(await hub.sessions()).toEqual([]);
  });

  it('the token reads and reports, and neither acts nor stops; the key of a phone only views', async () => {
    const { server, report } = await openHub();
    const member = {
      ...FROM_ANOTHER_COMPUTER,
      'X-Busybar-Token': TOKEN,
      Host: 'hub.example',
      Origin: 'http://hub.example',
    };
    expect([(await report({}, member)).status, (await server.get('/status', member)).status]).toEqual([
      200, 200,
    ]);
    for (const route of ['/shutdown', '/actions'])
      expect((await server.post(route, { verb: 'restore' }, member)).status).toBe(403);
    expect((await server.post('/actions', { verb: 'restore' })).status).toBe(403);

    const key = `?key=${viewerKeyFor(TOKEN)}`;
    expect((await server.get(`/${key}`, FROM_ANOTHER_COMPUTER)).text).toContain('data-can-act="false"');
    expect((await server.post(`/v1/report${key}`, JOB, FROM_ANOTHER_COMPUTER)).status).toBe(403);
  });

  describe('an outdated link', () => {
    const BROWSER = { ...FROM_ANOTHER_COMPUTER, Accept: 'text/html,application/xml;q=0.9,*/*;q=0.8' };

    it.each([
      ['en-GB,en;q=0.9', 'lang="en"', 'This link no longer works'],
      ['de,pt-BR;q=0.8', 'lang="pt"', 'link'],
      ['de', 'lang="en"', 'This link no longer works'],
    ])('gets a page in a browser that reads %s', async (languages, attribute, words) => {
      const { server } = await openHub();

      const { status, text } = await server.get('/?key=old', { ...BROWSER, 'Accept-Language': languages });

      expect(status).toBe(401);
      expect(text).toContain(attribute);
      expect(text).toContain(words);
    });

    it.each([
      ['/?key=old', FROM_ANOTHER_COMPUTER],
      ['/?key=old', { ...FROM_ANOTHER_COMPUTER, Accept: '*/*' }],
      ['/status', BROWSER],
    ])('gets JSON at %s with %j', async (route, headers) => {
      const { server } = await openHub();

      expect(await server.get(route, headers)).toMatchObject({
        status: 401,
        json: { error: expect.any(String) },
      });
    });
  });

  it('a Host of 127.0.0.1 does not make a caller local, and an empty token opens nothing', () => {
    const headers = { Host: '127.0.0.1:8765', 'X-Busybar-Token': '' };
    const caller = { address: '192.0.2.7', header: (name) => headers[name], viewerKey: viewerKeyFor('') };
    for (const token of ['', TOKEN]) expect(callerRoleOf(caller, token)).toMatchObject({ status: 401 });
  });

  it('there is no open network mode', async () => {
    const world = createWorld({ env: { BUSYBAR_LISTEN: '0.0.0.0' } });
    expect(await world.cli('serve')).toMatchObject({
      code: 1,
      err: expect.stringContaining('needs a token'),
    });
  });

  it('a large body is refused from its length, or while it streams', async () => {
    const { server } = await openHub();
    const refusal = { status: 413, json: { error: expect.stringContaining('1 MB') } };
    expect(await server.post('/v1/report', '', { 'Content-Length': 2e9 })).toMatchObject(refusal);
    expect(
      await server.post('/v1/report', ' '.repeat(1024 * 1024 + 1), { 'Transfer-Encoding': 'chunked' }),
    ).toMatchObject(refusal);
  });

  it('each caller is rate limited after a burst', () => {
    let now = 0;
    const isWithinRate = openRateLimit(() => now);
    const allowed = (caller) =>
      Array.from({ length: 3000 }, () => isWithinRate(caller)).filter(Boolean).length;
    expect([allowed('a'), allowed('a'), allowed('b')]).toEqual([2000, 0, 2000]);
    now += SECOND;
    expect(allowed('a')).toBe(200);
  });
});
