import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBoard } from '../../board/read.ts';
import { saveDelivery } from '../../core/store/deliveries.ts';
import { setMark } from '../../core/store/marks.ts';
import { updateMeters } from '../../core/store/meters.ts';
import { saveFigures } from '../../core/store/statusline-figures.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { refresh } from '../../plugin/refresh.ts';
import { MENU_HOSTS } from '../../render/menu/hosts.ts';
import { filesIn, read, write } from '../support/files.ts';
import { bashRecord, drop, hostWorld } from '../support/sandbox.ts';
import { configure, eventually, startServe } from '../support/serving.ts';
import { begin, edited, statusLine } from '../support/turns.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../support/world.ts';

const CALLERS = ['menu', 'liveBoard', 'daemon', 'command', 'statusLine', 'relay'];

/** Every file and folder below `dir`, with its bytes and the time of its last change. */
function contentsOf(dir) {
  return fs.readdirSync(dir, { recursive: true }).map((name) => {
    const stats = fs.statSync(`${dir}/${name}`);
    return [name, stats.ino, stats.mtimeMs, stats.isFile() && read(`${dir}/${name}`)];
  });
}

function codexReportsUsage(world, percent) {
  const limits = { primary: { used_percent: percent, window_minutes: 300 } };
  const line = {
    timestamp: new Date(world.now).toISOString(),
    type: 'event_msg',
    payload: { type: 'token_count', rate_limits: limits },
  };
  const rollout = write(`${world.home}/rollout.jsonl`, `${JSON.stringify(line)}\n`);
  const payload = { hook_event_name: 'Stop', session_id: 'one', cwd: world.home, transcript_path: rollout };
  handleHook('codex', { payload, at: world.now, parentPid: world.spawn({ name: 'codex' }) }, world.system());
}

/** An installed home in which every kind of upkeep is due. `done` lists the kinds that have been done. */
async function neglectedHome() {
  const world = hostWorld();
  const { paths, now } = world;
  world.programs[paths.launcher] = () => '';
  world.claude().work().kill();
  const [deadSessionFolder] = fs.readdirSync(paths.sessions);
  setMark(paths, 'gone', 'seen', { state: 'ready', at: now });
  saveFigures(paths, 'gone', { at: now, fast: false, reply: '' });
  updateMeters(
    paths,
    [{ account: 'Old', windowMinutes: 300, percent: 9, resetsAt: now + HOUR, at: now }],
    now,
  );
  const arrival = { arrivedAt: now, arrivedAtTick: now, leaseMs: MINUTE };
  const sender = { origin: 'sbx:gone', slot: 'all', stream: 'one', sequence: 1 };
  saveDelivery(paths, { version: 1, ...sender, ...arrival, sessions: [] });
  world.pass(48 * HOUR);

  const session = begin(world.claude()).append(...edited('/code/cart.ts'));
  const [{ key }] = (await readBoard(world.system())).all;
  setMark(paths, key, 'dismissed', { state: 'working', at: world.now });
  session.finish();
  codexReportsUsage(world, 40);
  world.claude().work().ask();
  world.pass(5 * SECOND);

  const hasMeter = (account) =>
    filesIn(paths.meters).some((file) => JSON.parse(read(file)).account === account);
  const isDone = {
    'store a new meter': () => hasMeter('Codex'),
    'remove a meter that was reset': () => !hasMeter('Old'),
    'record a finished turn': () => filesIn(paths.turnStats).length > 0,
    'remove an expired delivery': () => filesIn(paths.deliveries).length === 0,
    'clear a lapsed dismissal': () => !fs.existsSync(`${paths.marks}/${key}.dismissed.json`),
    'save the recent projects': () => fs.existsSync(paths.projects),
    'save the cache': () => fs.existsSync(`${paths.cache}/board.json`),
    "remove a dead session's events": () => !fs.existsSync(`${paths.sessions}/${deadSessionFolder}`),
    "remove a dead session's marks": () => !fs.existsSync(`${paths.marks}/gone.seen.json`),
    "remove a dead session's figures": () => filesIn(paths.figures).length === 0,
  };
  const kinds = Object.keys(isDone);
  return { world, kinds, done: () => kinds.filter((kind) => isDone[kind]()) };
}

describe('readBoard', () => {
  it('changes nothing and runs nothing, though upkeep, an import, an alert and a poll are due', async () => {
    const { world, done } = await neglectedHome();
    configure(world, { GLM_API_KEY: 'secret.key', UPDATE_REPOSITORY: 'someone/claudebar' });
    drop(world, bashRecord(world));
    const before = contentsOf(world.home);

    await readBoard(world.system());

    expect(contentsOf(world.home)).toEqual(before);
    expect([done(), world.commands]).toEqual([[], []]);
  });

  it('gives the board that a refresh gives, before the upkeep and after it', async () => {
    const { world } = await neglectedHome();
    const meter = { account: 'Codex', windowMinutes: 300, percent: 40 };

    const before = await readBoard(world.system());
    const refreshed = await refresh('command', world.system());
    const after = await readBoard(world.system());

    expect(before.board).toMatchObject({
      sessions: [{ state: 'permission' }, { state: 'ready' }, { state: 'ready' }],
      meters: [meter],
      problems: [],
    });
    expect(refreshed.board).toEqual(before.board);
    expect(after.board).toEqual({ ...before.board, meters: [expect.objectContaining(meter)] });
    expect([after.all, after.projects]).toEqual([before.all, before.projects]);
  });
});

describe('upkeep', () => {
  it.each(CALLERS)('is all done by a refresh for the caller %s', async (caller) => {
    const { world, kinds, done } = await neglectedHome();
    configure(world, { ALERT_NOTIFICATIONS: 0 });

    await refresh(caller, world.system());

    expect(done()).toEqual(kinds);
  });

  it('leaves nothing for a second refresh to do', async () => {
    const { world } = await neglectedHome();
    await refresh('command', world.system());
    const stored = () => contentsOf(world.paths.home).filter(([name]) => !name.startsWith('cache'));
    const before = stored();

    await refresh('command', world.system());

    expect(stored()).toEqual(before);
  });

  it('goes on when one of its writes fails', async () => {
    const { world, kinds, done } = await neglectedHome();
    write(`${world.paths.projects}/in-the-way`, '');

    await refresh('command', world.system());

    expect(done()).toEqual(kinds);
  });

  it('discards the cache after a failed read, which reading alone does not', async () => {
    const world = createWorld();
    world.claude().work();
    await refresh('command', world.system());
    // A link to itself cannot be read, even by root.
    fs.rmSync(world.paths.sessions, { recursive: true });
    fs.symlinkSync(world.paths.sessions, world.paths.sessions);

    const { board } = await readBoard(world.system());
    expect(board.problems).toMatchObject([{ kind: 'readFailed' }]);
    expect(filesIn(world.paths.cache)).toHaveLength(1);

    await refresh('command', world.system());
    expect(filesIn(world.paths.cache)).toEqual([]);
  });
});

it.each([
  ['menu', 1],
  ['liveBoard', 1],
  ['daemon', 1],
  ['command', 1],
  ['statusLine', 0],
  ['relay', 0],
])("a refresh for the caller %s shows %i of a sandbox's waiting records", async (caller, count) => {
  const world = hostWorld({ env: { UPDATE_CHECK_HOURS: '0' } });
  drop(world, bashRecord(world));

  const { board } = await refresh(caller, world.system());

  expect(board.sessions).toHaveLength(count);
});

describe('alerts and the GLM poll', () => {
  /** Both are due. The poll's process is a stand-in, and asks nobody. */
  function blockedSession() {
    const world = hostWorld();
    // A menu's heartbeat is the time of a real file, so the fake clock must not run far ahead of the real one.
    world.pass(-5 * SECOND);
    configure(world, { GLM_API_KEY: 'secret.key' });
    const session = world.claude().work().ask('npm publish');
    world.pass(5 * SECOND);
    world.programs['/bin/sh'] = () => '';
    world.programs[world.paths.launcher] = () => '';
    const count = (text) => world.commands.filter((argv) => argv.join(' ').includes(text)).length;
    return { world, session, sent: () => ({ alerts: count('npm publish'), polls: count('fetch-usage') }) };
  }

  /** Waits for whole refreshes of `serve`. Each removes a damaged delivery, which shows that it has run. */
  async function refreshes(server, { paths }, count) {
    for (let round = 0; round < count; round++) {
      const damaged = write(`${paths.deliveries}/damaged.json`, '');
      server.pass(0);
      await eventually(() => expect(fs.existsSync(damaged)).toBe(false));
    }
  }

  const ONCE = { alerts: 1, polls: 1 };
  const NONE = { alerts: 0, polls: 0 };

  it('come from serve while no menu is running, once', async () => {
    const { world, sent } = blockedSession();

    const server = await startServe(world);
    await eventually(() => expect(sent()).toEqual(ONCE));
    await refreshes(server, world, 3);
    await world.cli('menu', '--host', 'waybar');

    expect(sent()).toEqual(ONCE);
  });

  it('are left by serve to a running menu', async () => {
    const { world, sent } = blockedSession();
    write(`${world.paths.cache}/waybar.drew`, '');

    await refreshes(await startServe(world), world, 3);
    expect(sent()).toEqual(NONE);

    await world.cli('menu', '--host', 'waybar');
    expect(sent()).toEqual(ONCE);
  });

  describe.each(['daemon', 'liveBoard'])('for the caller %s', (caller) => {
    it.each(MENU_HOSTS)('wait until %s has not drawn for 5 seconds', async (host) => {
      const { world, sent } = blockedSession();
      const heartbeat = write(`${world.paths.cache}/${host}.drew`, '');
      world.now = Math.floor(fs.statSync(heartbeat).mtimeMs) + 4999;
      await refresh(caller, world.system());
      expect([filesIn(world.paths.alerts), sent()]).toEqual([[], NONE]);

      world.pass(3);
      await refresh(caller, world.system());

      await eventually(() => expect(sent()).toEqual(ONCE));
    });
  });

  it('are left by the daemon to a running live board, which has settings of its own', async () => {
    const { world, sent } = blockedSession();
    await refresh('liveBoard', world.system({ ALERT_NOTIFICATIONS: '0', GLM_API_KEY: '' }));

    await refresh('daemon', world.system());

    expect([filesIn(world.paths.alerts), sent()]).toEqual([[], NONE]);
  });

  it('are not forgotten, and so repeated, because another process has other settings', async () => {
    const { world, session } = blockedSession();
    session.finish();

    for (let round = 0; round < 3; round++) {
      world.pass(2 * MINUTE);
      await refresh('menu', world.system());
      await refresh('menu', world.system({ ALERT_ON_FINISH: '1' }));
    }

    expect(world.commands.filter(([program]) => program === '/bin/sh')).toHaveLength(1);
  });

  it.each([
    ['status', ({ world }) => world.cli('status')],
    ['watch without a terminal', ({ world }) => world.cli('watch')],
    ['an action', ({ world }) => world.cli('restore')],
    ['the status line', ({ world, session }) => statusLine(world, session)],
    ['the relay', ({ world }) => refresh('relay', world.system())],
  ])('do not come from %s', async (_, run) => {
    const blocked = blockedSession();
    const { world, sent } = blocked;

    await run(blocked);
    expect([filesIn(world.paths.alerts), sent()]).toEqual([[], NONE]);

    await world.cli('menu');
    expect(sent()).toEqual(ONCE);
  });
});
