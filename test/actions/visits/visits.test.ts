// When a finished session stops being unseen without claudebar's own focus.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { isPaneVisited } from '../../../actions/visits/tmux-rules.ts';
import { createDesktop } from '../../support/desktop.ts';
import { write } from '../../support/files.ts';
import { fire } from '../../support/replay-agents.ts';
import { hostWorld, menuOf, relayOf } from '../../support/sandbox.ts';
import { HOUR, MINUTE, SECOND } from '../../support/world.ts';

/** A finished session whose tty is a plain file. `input` moves that file's access time, as a key would. */
function finishedInTerminal(world = hostWorld()) {
  const tty = write(`${world.home}/tty`, '');
  const input = (at = world.now) => fs.utimesSync(tty, at / 1000, at / 1000);
  input(world.now - HOUR);
  const session = world
    .claude({ pid: world.spawn({ tty }) })
    .work()
    .finish();
  return { world, session, tty, input, isUnseen: async () => (await world.only()).unseen };
}

describe('input in its terminal', () => {
  it('makes a result seen, and not the next one', async () => {
    const { world, session, input, isUnseen } = finishedInTerminal();
    world.pass(MINUTE);
    expect(await isUnseen()).toBe(true);

    input();
    expect(await isUnseen()).toBe(false);

    session.work().finish();
    expect(await isUnseen()).toBe(true);
  });

  it.each([
    ["is the terminal's answer to a query as the turn ends", 200],
    ['is from before the clock was set back', 2 * HOUR],
  ])('does not count if it %s', async (_, after) => {
    const { world, input, isUnseen } = finishedInTerminal();

    input(world.now + after);
    world.pass(MINUTE);

    expect(await isUnseen()).toBe(true);
  });

  it('does not undo "mark as unread" while the user is leaving that terminal', async () => {
    const { world, session, input, isUnseen } = finishedInTerminal();
    world.pass(MINUTE);
    await world.cli('unread', session.id);

    world.pass(10 * SECOND);
    input();
    expect(await isUnseen()).toBe(true);

    world.pass(HOUR);
    input();
    expect(await isUnseen()).toBe(false);
  });

  it('still counts once the terminal has closed', async () => {
    const { world, tty, input, isUnseen } = finishedInTerminal();
    world.pass(MINUTE);
    input();
    await menuOf(world);

    fs.rmSync(tty);

    expect(await isUnseen()).toBe(false);
  });

  it('does not count for Gemini CLI, which queries its terminal at rest', async () => {
    const { world, session, tty, input, isUnseen } = finishedInTerminal();
    session.kill();
    fire(world, 'gemini', { hook_event_name: 'AfterAgent', session_id: 'one' }, world.spawn({ tty }));

    world.pass(MINUTE);
    input();

    expect(await isUnseen()).toBe(true);
  });

  it('counts on the host of its sandbox', async () => {
    const host = hostWorld();
    const { world: sandbox, input } = finishedInTerminal();
    const relay = relayOf(sandbox, host);
    await relay();
    expect((await host.only()).unseen).toBe(true);

    sandbox.pass(MINUTE);
    host.pass(MINUTE);
    input();
    await relay();

    expect((await host.only()).unseen).toBe(false);
  });
});

describe('a turn that finishes in the tab in front', () => {
  it.each([
    ['is seen if the user has just prompted it', SECOND, true, false],
    ['stays unseen if the user may have left the desk', HOUR, true, true],
    ['stays unseen if another tab is in front', SECOND, false, true],
  ])('%s', async (_, turnLength, isInFront, unseen) => {
    const desktop = createDesktop('darwin', { SWIFTBAR: '1' });
    const { world } = desktop;
    write(world.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [] });
    world.programs.lsappinfo = () => '"CFBundleIdentifier"="com.apple.Terminal"';
    world.programs.osascript = () => (isInFront ? '/dev/ttys004' : '/dev/ttys009');
    const session = desktop.session({ TERM_PROGRAM: 'Apple_Terminal' });
    world.processes.get(session.pid).tty = '/dev/ttys004';
    world.pass(turnLength);
    session.finish();

    await menuOf(world);

    expect((await world.only()).unseen).toBe(unseen);
  });
});

it('read marks a result as seen, and goes nowhere', async () => {
  const { world, session, isUnseen } = finishedInTerminal();

  await world.cli('read', session.id);

  expect(await isUnseen()).toBe(false);
  expect(world.commands).toEqual([]);
});

it('an unseen result never folds away, and folds once it is read', async () => {
  const { world, session } = finishedInTerminal();
  const depth = async () => (await menuOf(world)).rows.find(({ text }) => text.includes('— done')).depth;
  world.pass(100 * HOUR);
  expect(await depth()).toBe(0);

  await world.cli('read', session.id);

  expect(await depth()).toBe(1);
});

describe('a pane in tmux', () => {
  const FROM = 10 * HOUR;
  const viewer = (fields) => ({
    tty: 'a',
    pane: '%1',
    activeAt: FROM,
    isFocused: true,
    tracksFocus: false,
    ...fields,
  });
  const check = (after, ...viewers) => ({ at: FROM + after, viewers: viewers.map(viewer) });
  const longAgo = FROM - HOUR;

  it.each([
    ['is shown to a client that is in use', true, check(0, {})],
    ['is not shown', false, check(0, { pane: '%2' })],
    ['has no client', false, check(0)],
    ['is shown to a client that the user left long ago', false, check(0, { activeAt: longAgo })],
    ['is shown in a terminal that lacks the focus', false, check(0, { tracksFocus: true, isFocused: false })],
    ['has had the focus for a minute', true, check(0, { tracksFocus: true, activeAt: FROM - MINUTE })],
    ['may have been behind another window for a minute', false, check(0, { activeAt: FROM - MINUTE })],
    ['was left for another pane after the result', true, check(MINUTE, { pane: '%2' }), check(0, {})],
    ['was left for another pane before the result', false, check(0, { pane: '%2' }), check(-MINUTE, {})],
  ])('that %s is visited: %s', (_, isVisited, now, earlier = undefined) => {
    expect(isPaneVisited('%1', FROM, now, earlier)).toBe(isVisited);
  });
});
