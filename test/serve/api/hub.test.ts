import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { hubTransport } from '../../../bridge/hub/client.ts';
import { healthSchema, hubSchema, statusSchema } from '../../../bridge/hub/protocol-v1.ts';
import { openOutbox } from '../../../bridge/send.ts';
import { openApi } from '../../../scripts/docs/openapi.ts';
import { callerRoleOf, openRateLimit, viewerKeyFor } from '../../../serve/http/access.ts';
import { read } from '../../support/files.ts';
import { installedMachine, PACKAGE } from '../../support/installed.ts';
import { replay } from '../../support/replay.ts';
import { bashRecord, drop, hostWorld } from '../../support/sandbox.ts';
import { ask, barFor, configure, eventually, startServe } from '../../support/serving.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../../support/world.ts';

const TOKEN = 'a-token-for-tests';
/** As a proxy on this computer would pass on a request from another. */
const FROM_AFAR = { 'X-Forwarded-For': '192.0.2.7' };
const JOB = { source: 'ci', session_id: 'build-42' };

async function openHub() {
  const hub = createWorld();
  configure(hub, { BUSYBAR_HUB_TOKEN: TOKEN });
  const server = await startServe(hub);
  const report = (fields, headers?) => server.post('/v1/report', { ...JOB, ...fields }, headers);
  return { hub, server, report, status: async () => statusSchema.parse((await server.get('/status')).json) };
}

/** Returns one look of that computer's relay. */
function relayTo(server, client, settings = {}) {
  configure(client, {
    BUSYBAR_HUB: server.url,
    BUSYBAR_HUB_TOKEN: TOKEN,
    BUSYBAR_HOST: 'laptop',
    ...settings,
  });
  const send = openOutbox(hubTransport(client.system()));
  return async () => send(await readBoard(client.system()));
}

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
    delete client.programs[client.paths.launcher];
    await client.cli('bridge', 'import');
    expect(client.commands).toContainEqual([client.paths.launcher, 'bridge', 'relay']);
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

  it('is sent by a relay that a hook starts, and that leaves with the last session', async () => {
    const { hub, server } = await openHub();
    const machine = await installedMachine();
    configure(machine, { BUSYBAR_HUB: server.url, BUSYBAR_HOST: 'laptop' });
    const agent = machine.agentProcess();
    const hook = (event, fields) =>
      machine.hook({ hook_event_name: event, session_id: 'one', ...fields }, { CLAUDE_PID: `${agent.pid}` });
    expect(await hook('UserPromptSubmit', { prompt: 'go' })).toMatchObject({
      exitCode: 0,
      stdout: '',
      stderr: '',
    });
    await eventually(async () => expect(await hub.states()).toEqual(['working']));
    await hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    await eventually(async () => expect(await hub.states()).toEqual(['permission']));
    agent.kill('SIGKILL');
    await eventually(async () =>
      expect([await hub.states(), fs.existsSync(machine.paths.relay)]).toEqual([[], false]),
    );
  });
});

describe('protocol v1', () => {
  it('answers as its clients expect with no session', async () => {
    const { server } = await openHub();
    const idle = {
      source: null,
      state: 'IDLE',
      label: null,
      label_color: null,
      context_pct: null,
      quotas: null,
      age_s: null,
    };
    for (const route of ['/status', '/v1/status']) expect((await server.get(route)).json).toEqual(idle);
    expect((await server.get('/health')).json).toEqual({});
    expect(hubSchema.parse((await server.get('/hub')).json)).toMatchObject({
      role: 'local',
      style: 'minimal',
      render_mode: 'auto',
    });
    for (const route of ['/standby', '/nothing'])
      expect(await server.get(route)).toMatchObject({ status: 404, json: {} });
  });

  it('merges reports: absent fields stay, null clears, and long or wild values are cut', async () => {
    const { hub, report, status } = await openHub();
    const resets_at = hub.now / 1000 + 60;
    const quotas = [
      { name: 'monthly', left_pct: 41.6, resets_at },
      { name: 'broken' },
      { name: '7d', left_pct: -3 },
    ];
    const fields = {
      label: 'x'.repeat(70),
      label_color: '#99CCFFFF',
      context_pct: 140,
      quotas,
      badges: ['fast', 'y'.repeat(20)],
    };
    expect((await report(fields, { 'X-Busybar-Host': 'runner', 'X-Busybar-Host-Tag': 'R' })).json).toEqual({
      ok: true,
      created: true,
    });
    expect((await report({ state: 'FAILED', context_pct: 'many' })).json).toEqual({
      ok: true,
      created: false,
    });
    expect(await status()).toEqual({
      source: 'ci',
      state: 'FAILED',
      label: 'x'.repeat(64),
      label_color: '#99CCFFFF',
      context_pct: 100,
      age_s: 0,
      quotas: [
        { name: 'monthl', left_pct: 42 },
        { name: '7d', left_pct: 0 },
      ],
      badges: ['fast', 'y'.repeat(12)],
      host: 'runner',
      host_tag: 'R',
    });
    expect(await hub.only()).toMatchObject({
      agent: 'ci',
      id: 'build-42',
      state: 'error',
      origin: 'remote:runner',
      fast: true,
    });

    hub.pass(2 * MINUTE);
    await report({ label: null, badges: null, host: 'other' }, { 'X-Busybar-Host': 'ignored' });
    expect(await status()).toMatchObject({
      label: null,
      badges: null,
      host: 'other',
      quotas: [{ left_pct: 100 }, { left_pct: 0 }],
    });
    expect((await hub.only()).origin).toBe('remote:other');
    await report({ ended: 1 });
    expect(await hub.sessions()).toEqual([]);
    expect((await report({})).json.created).toBe(true);
    expect(await status()).toMatchObject({ state: 'IDLE', host: null, context_pct: null });
  });

  it.each([
    [{ state: 'working' }, /state must be one of THINKING, WORKING/],
    [{ source: '' }, /source is missing/],
    [{ session_id: null }, /session_id is missing/],
  ])('refuses %j', async (fields, error) => {
    const { hub, report } = await openHub();
    expect(await report(fields)).toMatchObject({
      status: 400,
      json: { error: expect.stringMatching(error) },
    });
    expect(await hub.sessions()).toEqual([]);
  });

  it('keeps a report across a restart until its ttl ends, and COMPLETE reads as IDLE after 30 s', async () => {
    const { hub, server, report, status } = await openHub();
    await report({ state: 'WORKING', label: 'deploy', ttl_s: 120 });
    await server.stop();
    await startServe(hub, server.port);
    await report({ state: 'COMPLETE' });
    expect(await status()).toMatchObject({ state: 'COMPLETE', label: 'deploy' });
    hub.pass(31 * SECOND);
    expect((await status()).state).toBe('IDLE');
    expect((await hub.cli('menu')).out).toContain('🟢 💻 localhost · deploy — done · 31s · unseen |');
    hub.pass(90 * SECOND);
    expect(await hub.sessions()).toEqual([]);
  });

  it('takes hook and status line payloads', async () => {
    const { hub, server, status } = await openHub();
    const payload = { session_id: 'one', cwd: '/code/shop' };
    const limits = { five_hour: { used_percentage: 15, resets_at: 4e9 }, seven_day: { used_percentage: 3 } };
    const figures = {
      model: { display_name: 'Opus 5' },
      effort: { level: 'max' },
      context_window: { remaining_percentage: 70 },
    };
    expect((await server.post('/statusline', { ...payload, ...figures, rate_limits: limits })).json).toEqual(
      {},
    );
    for (const word of ['THINKING', 'NONSENSE'])
      expect((await server.post(`/state?state=${word}`, payload)).json).toEqual({});
    expect(await status()).toMatchObject({
      source: 'claude-code',
      state: 'THINKING',
      label: 'Opus 5 max',
      context_pct: 30,
      quotas: [
        { name: '5h', left_pct: 85 },
        { name: '7d', left_pct: 97 },
      ],
    });
    expect((await hub.only()).project).toBe('shop');

    await server.post('/state', 'not json');
    await server.post('/state?state=ENDED', payload);
    const health = healthSchema.parse((await server.get('/health')).json);
    expect(health).toEqual({
      'claude-code:unknown': expect.objectContaining({ state: 'WORKING', focus_ts: hub.now / 1000 }),
    });
  });

  it("takes a hook's ERROR for a failed tool call, whatever its size and its system's paths", async () => {
    const { hub, server, status } = await openHub();
    const payload = { session_id: 'one', cwd: 'C:\\code\\shop', error: 'x'.repeat(3e6) };
    await server.post('/state?state=ERROR', payload);
    expect([await hub.only(), await status()]).toMatchObject([
      { state: 'working', project: 'shop' },
      { state: 'ERROR' },
    ]);
    await server.post('/state?state=FAILED', payload);
    expect(await hub.states()).toEqual(['error']);
  });

  it('has the oldest finished job make way at a limit', async () => {
    const { hub, server, report } = await openHub();
    for (let runner = 0; runner < 64; runner++) {
      hub.pass(SECOND);
      await report({
        session_id: runner,
        host: `runner-${runner}`,
        state: runner === 0 ? 'FAILED' : 'COMPLETE',
      });
    }
    const client = createWorld();
    client.claude().work();
    await relayTo(server, client)();
    const origins = (await hub.sessions()).map(({ origin }) => origin.replace('remote:', ''));
    expect(['laptop', 'runner-0', 'runner-1', 'runner-2'].map((name) => origins.includes(name))).toEqual([
      true,
      true,
      false,
      true,
    ]);
    expect(origins).toHaveLength(64);
  });

  it('gives up only jobs whose going makes room, failed ones too', async () => {
    const { hub, report } = await openHub();
    const reportAll = (count, fields) =>
      Promise.all(Array.from({ length: count }, (_, index) => report(fields(index))));
    await reportAll(126, (index) => ({
      session_id: index,
      host: `busy-${index >> 1}`,
      state: index % 2 ? 'WORKING' : 'COMPLETE',
    }));
    hub.pass(SECOND);
    await report({ session_id: 'last', host: 'idle', state: 'COMPLETE' });
    expect((await report({ host: 'new', state: 'FAILED' })).status).toBe(200);
    expect(await hub.sessions()).toHaveLength(127);

    await reportAll(99, (index) => ({ session_id: `failed-${index}`, host: 'new', state: 'FAILED' }));
    expect((await report({ session_id: 'next', host: 'new', state: 'WORKING' })).status).toBe(200);
    expect(await hub.sessions()).toHaveLength(226);
  });

  it('follows attention and not chatter', async () => {
    const { hub, report, status } = await openHub();
    for (const [source, state] of [
      ['a', 'THINKING'],
      ['b', 'WORKING'],
      ['a', 'WORKING'],
    ]) {
      hub.pass(SECOND);
      await report({ source, state });
    }
    expect((await status()).source).toBe('b');
  });

  it('orders a mirror by its revisions, and dates it by its ages', async () => {
    const { hub, server, report, status } = await openHub();
    const mirror = (fields) => report(fields, { 'X-Busybar-Mirror': '1' });
    await mirror({ state: 'WAIT', rev: 5, lease_s: 90, state_age_s: 60, active_age_s: 4, focus_age_s: 61 });
    await mirror({ state: 'WORKING', rev: 4 });
    expect(await status()).toMatchObject({ state: 'WAIT', age_s: 4 });
    expect((await server.get('/health')).json['ci:build-42'].state_ts).toBe((hub.now - MINUTE) / 1000);
    await mirror({ ended: true, rev: 7 });
    await mirror({ state: 'WORKING', rev: 6 });
    expect(await hub.sessions()).toEqual([]);
    await mirror({ state: 'WORKING', rev: 8, lease_s: 90 });
    hub.pass(91 * SECOND);
    expect(await hub.sessions()).toEqual([]);
  });

  it('loses none of many reports that come at once, and refuses those past the limit for a host', async () => {
    const { hub, report } = await openHub();
    const replies = await Promise.all(
      Array.from({ length: 103 }, (_, session_id) => report({ session_id, state: 'WORKING' })),
    );
    expect(
      replies.filter(({ status }) => status !== 200).map(({ status, json }) => [status, json.error]),
    ).toEqual(Array(3).fill([429, 'There is no room: localhost has more than 100 sessions.']));
    expect((await report({ host: 'another' })).status).toBe(200);
    expect(await hub.sessions()).toHaveLength(101);
  });

  it('is described by docs/openapi.json, route by route', async () => {
    const { server } = await openHub();
    expect(read(`${PACKAGE}/docs/openapi.json`)).toBe(openApi());
    const routes = Object.entries(JSON.parse(openApi()).paths).filter(
      ([route]) => !/standby|shutdown/.test(route),
    );
    for (const [route, methods] of routes)
      expect(
        (await ask(server.port, Object.keys(methods)[0], route.replace('{sender}', 'a'))).status,
      ).not.toBe(404);
  });
});

describe('who may ask', () => {
  const ROUTES = [
    'GET /status',
    'GET /health',
    'GET /hub',
    'GET /',
    'GET /events',
    'GET /v1/snapshots',
    'POST /state',
    'POST /v1/report',
    'POST /redraw',
  ];

  it.each([
    ['another computer without the token', FROM_AFAR, 401],
    ['another computer with a wrong token', { ...FROM_AFAR, 'X-Busybar-Token': `${TOKEN}x` }, 401],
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
      ...FROM_AFAR,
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
    expect((await server.get(`/${key}`, FROM_AFAR)).text).toContain('data-can-act="false"');
    expect((await server.post(`/v1/report${key}`, JOB, FROM_AFAR)).status).toBe(403);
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

  it('each caller has a burst and then a rate', () => {
    let now = 0;
    const isWithinRate = openRateLimit(() => now);
    const allowed = (caller) =>
      Array.from({ length: 3000 }, () => isWithinRate(caller)).filter(Boolean).length;
    expect([allowed('a'), allowed('a'), allowed('b')]).toEqual([2000, 0, 2000]);
    now += SECOND;
    expect(allowed('a')).toBe(200);
  });
});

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

  it("a client is kept from painting the hub's Bar, unless it is a standby", async () => {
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
    expect(client.commands.at(-1)).toEqual([client.paths.launcher, 'bridge', 'relay']);
    expect((await client.cli('doctor')).out).toContain(`✓ The hub at ${server.url}`);
    await server.stop();
    expect((await client.cli('doctor')).out).toContain(`✗ The hub at ${server.url} did not answer`);
    await client.cli('install', '--no-hub');
    expect(await settingOf(client, 'BUSYBAR_HUB')).toBe('');
  });
});
