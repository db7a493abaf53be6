import fs from 'node:fs';
import { expect, it } from 'vitest';
import { ensureDaemon, ensureDaemonAndRelay } from '../../../core/daemon/start.ts';
import { forgetStarts } from '../../../core/daemon/starts.ts';
import { filesIn, write } from '../../support/files.ts';
import { createWorld, SECOND } from '../../support/world.ts';

function installedWorld(config = '', env = {}) {
  const world = createWorld({ env });
  write(world.paths.launcher, '');
  write(world.paths.config, config);
  return world;
}

const commandsOf = ({ detached }) => detached.map(({ argv }) => argv.at(-1));

it('starts one daemon for any number of callers', () => {
  const world = installedWorld();

  for (let caller = 0; caller < 10; caller++) ensureDaemon(world.system());

  expect(world.detached).toEqual([{ argv: [world.paths.launcher, 'daemon'], env: world.env }]);
});

it('waits longer after each start that did not last, and no longer once one has', () => {
  const world = installedWorld();
  world.now = Math.floor(world.now / SECOND) * SECOND;
  const startedAt = [];

  for (let second = 0; second < 700; second++, world.pass(SECOND)) {
    ensureDaemon(world.system());
    if (world.detached.length === startedAt.length) continue;
    startedAt.push(second);
    for (const file of filesIn(world.paths.daemonStarts))
      fs.utimesSync(file, world.now / SECOND, world.now / SECOND);
  }
  forgetStarts(world.paths.daemonStarts);
  ensureDaemon(world.system());

  expect(startedAt).toEqual([0, 2, 4, 9, 24, 84, 384, 684]);
  expect(world.detached).toHaveLength(startedAt.length + 1);
});

it.each([
  ['BOARD_DAEMON=0', {}, []],
  ['\ufeffboard_daemon = "Off" # too much\r\n', {}, []],
  ["export BOARD_DAEMON='no'", {}, []],
  ['BOARD_DAEMON=1\nBOARD_DAEMON=false', {}, []],
  ['', { BOARD_DAEMON: '0' }, []],
  ['BOARD_DAEMON=0\nBOARD_DAEMON=1', {}, ['daemon']],
  ['# BOARD_DAEMON=0', {}, ['daemon']],
  ['BUSYBAR_HUB_TOKEN=abc\nBUSYBAR_HUB=\n', {}, ['daemon']],
  ['BUSYBAR_HUB=http://127.0.0.1:1', {}, ['relay']],
  ['BUSYBAR_HUB=http://127.0.0.1:1\nBOARD_DAEMON=0', {}, ['relay']],
])('with the config %j and the variables %j, a hook starts %j', (config, env, commands) => {
  const world = installedWorld(config, env);

  ensureDaemonAndRelay(world.system());

  expect(commandsOf(world)).toEqual(commands);
});

it("gives a relay the hub from the caller's environment, and no other setting", () => {
  const world = installedWorld();
  const hub = { BUSYBAR_HUB: 'http://127.0.0.1:1', BUSYBAR_HUB_TOKEN: 'a-token' };

  ensureDaemonAndRelay(world.system({ ...hub, HIDE_DETAILS: '1', TMUX: '/tmp/socket' }));

  expect(world.detached[0].env).toEqual({ ...world.env, ...hub });
});

it('starts nothing, and creates nothing, where claudebar is not installed', () => {
  const world = createWorld();

  ensureDaemon(world.system());

  expect([world.detached, fs.readdirSync(world.home)]).toEqual([[], []]);
});

it('does not hold back the relay for a daemon that has just started, but does the reverse', () => {
  const hub = { BUSYBAR_HUB: 'http://127.0.0.1:1' };
  const [menuFirst, hookFirst] = [installedWorld(), installedWorld()];

  ensureDaemon(menuFirst.system());
  for (const world of [menuFirst, hookFirst]) ensureDaemonAndRelay(world.system(hub));
  ensureDaemon(hookFirst.system());

  expect([commandsOf(menuFirst), commandsOf(hookFirst)]).toEqual([['daemon', 'relay'], ['relay']]);
});
