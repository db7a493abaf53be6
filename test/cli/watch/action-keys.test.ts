import { describe, expect, it } from 'vitest';
import { onKey } from '../../../cli/watch/keys.ts';
import { drawScreen } from '../../../cli/watch/screen.ts';
import { QUIT } from '../../../cli/watch/state.ts';
import { translator } from '../../../core/language/languages.ts';
import { busyDesktop } from '../../support/busy-desktop.ts';
import { write } from '../../support/files.ts';
import { bashRecord, drop } from '../../support/sandbox.ts';

describe("the live board's keys", () => {
  const NO_SELECTION = { selected: '', position: 0, message: null, input: null };

  /** A key as node:readline reports it: a sign has text but no name, and an arrow a name but no text. */
  function keypress(name) {
    if (name.startsWith('ctrl-')) return ['\x04', { name: name.slice(5), ctrl: true }];
    return [
      [...name].length === 1 ? name : undefined,
      { name: /^\w+$/.test(name) ? name.toLowerCase() : undefined },
    ];
  }

  function seenOn({ loaded }, state = NO_SELECTION) {
    return drawScreen(state, loaded, { columns: 80, rows: 24, colour: false }).seen;
  }

  /** Presses a key while the screen is up to date. */
  function pressNow(state, name, context) {
    return onKey(state, ...keypress(name), context, seenOn(context, state));
  }

  async function press(desktop, selected, names) {
    let state = { ...NO_SELECTION, selected };
    for (const name of names) state = await pressNow(state, name, await desktop.context());
    return state;
  }

  it.each([
    ['down', 'blocked', [], 'failed'],
    ['j', 'blocked', [], 'failed'],
    ['up', 'failed', [], 'blocked'],
    ['k', 'failed', [], 'blocked'],
    ['up', 'blocked', []],
    ['return', 'working', ['+ working: visited']],
    ['enter', 'working', ['+ working: visited']],
    ['n', 'working', ['+ blocked: visited'], 'blocked'],
    ['u', 'seen', ['+ seen: unread']],
    ['u', 'finished', ['+ finished: visited', '- finished: unread']],
    ['u', 'working', []],
    ['s', 'working', ['+ working: snoozed for 1h']],
    ['s', 'snoozed', ['- snoozed: snoozed for 2h']],
    ['s s', 'working', []],
    ['d', 'working', ['+ working: dismissed']],
    ['ctrl-d', 'working', []],
    ['z', 'working', ['- dismissed: dismissed']],
    ['e', 'working', ['- failed-too: failed', '- failed: failed']],
    ['e', 'failed', ['- failed-too: failed', '- failed: failed']],
    ['x', 'working', []],
    ['r Q d + return', 'working', ['+ working: named Qd+']],
    ['r a 🚀 backspace ctrl-d up b return', 'working', ['+ working: named ab']],
    ['r a return r b return', 'working', ['+ working: named ab']],
    ['r a return r backspace return', 'working', []],
    ['r a escape', 'working', []],
  ])('%s on the %s session makes the changes %j', async (names, id, expected, selectedAfter = id) => {
    const desktop = await busyDesktop();

    const state = await press(desktop, desktop.keyOf(id), names.split(' '));

    expect(await desktop.changes()).toEqual(expected);
    expect(state).toMatchObject({ selected: desktop.keyOf(selectedAfter), message: null, input: null });
  });

  it.each([
    ['r a', 's n z j d e q return', []],
    ['', 'd s u + return', []],
    ['', 'r j d z q escape', []],
    ['r a', 'b escape z', ['- dismissed: dismissed']],
    ['r a', 'b up s', ['+ seen: snoozed for 1h']],
    ['', 'j s', ['- snoozed: snoozed for 2h']],
  ])(
    'with `%s` before the selected session ends, `%s` makes the changes %j',
    async (first, rest, expected) => {
      const desktop = await busyDesktop();
      let state = await press(desktop, desktop.keyOf('working'), ['x', ...first.split(' ').filter(Boolean)]);
      desktop.sessions.working.kill();

      for (const name of rest.split(' ')) state = await pressNow(state, name, await desktop.context());

      expect(await desktop.changes()).toEqual(expected);
      expect(state.input).toBeNull();
    },
  );

  it('a move that had to wait goes by the rows that were on the screen', async () => {
    const desktop = await busyDesktop();
    const seen = seenOn(await desktop.context());
    desktop.sessions.working.ask();

    const state = { ...NO_SELECTION, selected: desktop.keyOf('blocked') };
    const after = await onKey(state, ...keypress('j'), await desktop.context(), seen);

    expect(after.selected).toBe(desktop.keyOf('failed'));
  });

  it('a key that was typed ahead of n does not act on the session that n selects', async () => {
    const desktop = await busyDesktop();
    const seen = seenOn(await desktop.context());

    await onKey(
      await press(desktop, desktop.keyOf('working'), ['n']),
      ...keypress('d'),
      await desktop.context(),
      seen,
    );

    expect(await desktop.changes()).toEqual(['+ blocked: visited']);
  });

  it("+ starts the session's agent in its folder, but not for a sandbox's session", async () => {
    const desktop = await busyDesktop();
    const { world, keyOf } = desktop;
    write(world.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [] });
    drop(world, bashRecord(world, { cwd: `${world.home}/seen` }));
    const guest = (await world.sessions()).find(({ origin }) => origin === 'sbx:old');

    await press(desktop, guest.key, ['+']);
    await press(desktop, keyOf('working'), ['+']);

    const opened = world.commands.filter(([program]) => program === 'osascript');
    expect(opened.map((argv) => argv.slice(-2))).toEqual([[`${world.home}/working`, 'claude']]);
  });

  it('on an empty board, only q, n and z do anything', async () => {
    const desktop = await busyDesktop();
    await desktop.world.cli('dismiss', '--all');
    const dismissed = await desktop.changes();

    expect(await press(desktop, '', ['down', 'return', 'u', 's', 'r', 'd', 'e', '+'])).toEqual(NO_SELECTION);
    expect(await desktop.changes()).toEqual(dismissed);
    expect(await press(desktop, '', ['q'])).toBe(QUIT);
    expect((await press(desktop, '', ['n'])).message).toBe(translator('en')('nothingNext'));
    await press(desktop, '', ['z']);
    expect(await desktop.changes()).toEqual(['- dismissed: dismissed']);
  });
});
