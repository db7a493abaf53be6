import { describe, expect, it } from 'vitest';
import { keyHintsOn } from '../../../actions/offers.ts';
import { onKey, onPaste } from '../../../cli/watch/keys.ts';
import { drawScreen } from '../../../cli/watch/screen.ts';
import { rowOrder } from '../../../cli/watch/selection.ts';
import { QUIT } from '../../../cli/watch/state.ts';
import { translator } from '../../../core/language/languages.ts';
import { refresh } from '../../../plugin/refresh.ts';
import { createDesktop, DENIED } from '../../support/desktop.ts';

/** A key as node:readline reports it. */
function keypress(name) {
  if (name === 'space') return [' ', { name }];
  return [...name].length === 1 ? [name, { name: name.toLowerCase() }] : [undefined, { name }];
}

/** A live board with a blocked session for each id, the first at the top. */
async function liveBoard(ids, { columns = 80, rows = 24, colour = false, env = {}, ...start } = {}) {
  const desktop = createDesktop('darwin', env);
  const { world } = desktop;
  world.programs.osascript = () => 'selected';
  const open = (id) =>
    desktop
      .session({ TERM_PROGRAM: 'Apple_Terminal' }, { id, cwd: `/code/${id}`, tty: id })
      .ask(`make ${id}`);
  const sessions = Object.fromEntries(ids.map((id) => [id, open(id)]));
  const load = () => refresh('command', world.system());
  let seen;

  const board = {
    world,
    sessions,
    state: { selected: rowOrder(await load())[0], position: 0, message: null, input: null, ...start },
    async screen() {
      const drawn = drawScreen(board.state, await load(), { columns, rows, colour });
      ({ state: board.state, seen } = drawn);
      return drawn.lines.join('\n');
    },
    /** Presses the keys before the screen is drawn again. */
    async typeAhead(names) {
      for (const name of names.split(' '))
        board.state = await onKey(
          board.state,
          ...keypress(name),
          { loaded: await load(), system: world.system() },
          seen,
        );
    },
    async press(names) {
      let screen;
      for (const name of names.split(' ')) {
        await board.typeAhead(name);
        screen = board.state === QUIT ? QUIT : await board.screen();
      }
      return screen;
    },
    async paste(names) {
      for (const name of names.split(' '))
        board.state = onPaste(board.state, ...keypress(name), await load());
      return board.screen();
    },
    idsWith: async (field) => (await load()).all.filter((session) => session[field]).map(({ id }) => id),
  };
  await board.screen();
  return board;
}

const TWELVE = [...'abcdefghijkl'].map((letter) => `app-${letter}`);
const script = (word) => Array.from({ length: 50 }, (_, index) => `${word} ${index + 1}`).join('\n');

describe('the peek', () => {
  it('scrolls through the whole request, and no further', async () => {
    const board = await liveBoard(['shop']);
    board.sessions.shop.work().ask(script('echo'));

    expect(await board.press('space')).toMatch(/^🔴 shop — needs approval[^]*│ echo 1\n[^]*lines 1–19 of 50/);
    expect(await board.press('up down')).toContain('lines 2–20 of 50');
    expect(await board.press('pagedown')).toContain('lines 21–39 of 50');
    expect(await board.press('end j k')).toContain('lines 31–49 of 50');
    expect(await board.press('space')).toMatch(/> 1 🔴 shop/);
  });

  it('shows an edit as a diff in colour', async () => {
    const board = await liveBoard(['shop'], { colour: true });
    const tool_input = { file_path: '/code/shop/a.ts', old_string: 'before', new_string: 'after' };
    board.sessions.shop.work().hook('PermissionRequest', { tool_name: 'Edit', tool_input });

    expect(await board.press('space')).toContain('\x1b[31m│ -before\x1b[0m\n\x1b[32m│ +after');
  });

  it("starts at the top of the session's next request, even if the filter no longer matches", async () => {
    const board = await liveBoard(['shop', 'blog']);
    board.sessions.shop.work().ask(script('echo'));
    await board.press('/ s h o p space a p p r return space end');

    board.sessions.shop.work().question('Which till?');
    expect(await board.screen()).toContain('Which till?');
    board.sessions.shop.work().ask(script('touch'));

    expect(await board.screen()).toMatch(/│ touch 1\n/);
  });

  it('says when its request has been replaced, or decided', async () => {
    const board = await liveBoard(['shop']);
    expect(await board.press('space')).toMatch(/^🔴 shop.*\n( {3}.*\n)?\n│ make shop/);

    board.sessions.shop.work().ask('make clean');
    expect(await board.screen()).toMatch(/this is its new text\.\n\n│ make clean/);

    board.sessions.shop.work();
    expect(await board.screen()).toContain('The text that you had open is no longer current.');
    expect(await board.press('space space')).not.toContain('no longer current');
  });

  it('lets keys act on the session shown, and on no other', async () => {
    const board = await liveBoard(['shop', 'blog', 'docs']);

    await board.press('j space j n 1 3 s');

    expect([await board.idsWith('seenAt'), await board.idsWith('snoozed')]).toEqual([[], ['blog']]);
  });

  it('says so when its session has gone, and then acts on nothing', async () => {
    const board = await liveBoard(['shop', 'blog']);
    await board.press('space');
    board.sessions.shop.kill();

    expect(await board.press('j s return n')).toContain('no longer shown');
    expect(await board.press('escape s')).not.toMatch(/^>/m);
    expect([await board.idsWith('seenAt'), await board.idsWith('snoozed')]).toEqual([[], []]);
  });

  it('shows nothing with HIDE_DETAILS', async () => {
    const screen = await (await liveBoard(['shop'], { env: { HIDE_DETAILS: '1' } })).press('space');

    expect(screen).toContain('Details are hidden');
    expect(screen).not.toContain('make');
  });
});

describe('the filter', () => {
  it.each([
    ['C A F E', ['café']],
    ['t i l l', ['shop']],
    ['q u e s t', ['docs']],
    ['s h o p space a p p r o v a l', ['shop']],
    ['s h o p space q', []],
  ])('`%s` leaves %j', async (typed, ids) => {
    const board = await liveBoard(['shop', 'café', 'docs']);
    board.sessions.docs.work().question();
    await board.press('R T i l l return');

    const screen = await board.press(`/ ${typed}`);

    expect([...screen.matchAll(/^. \d \S+ (\S+)/gm)].map(([, id]) => id)).toEqual(ids);
    expect(screen).toContain(`${ids.length} of 3`);
    expect(screen.includes('No session matches')).toBe(ids.length === 0);
  });

  it('cannot find a prompt that HIDE_DETAILS hides', async () => {
    expect(await (await liveBoard(['shop'])).press('/ f i x')).toContain('1 of 1');
    expect(await (await liveBoard(['shop'], { env: { HIDE_DETAILS: '1' } })).press('/ f i x')).toContain(
      '0 of 1',
    );
  });

  it('keeps keys off the rows that it hides, until Esc clears it', async () => {
    const board = await liveBoard(['api-a', 'shop', 'api-b']);

    await board.typeAhead('/ a p i return j s');
    await board.press('/ x return s');

    expect(await board.idsWith('snoozed')).toEqual(['api-b']);
    expect(await board.press('escape')).toMatch(/> 1 🔴 api-a[^]*2 🔴 shop/);
  });

  it('gives way when n goes to a session that it hides', async () => {
    expect(await (await liveBoard(['shop', 'blog'])).press('/ b l return n')).toMatch(/> 1 🔴 shop/);
  });

  it('takes pasted text, which otherwise does nothing', async () => {
    const board = await liveBoard(['shop', 'blog']);
    const before = await board.screen();

    expect(await board.paste('2 space / d ? q')).toBe(before);
    await board.press('/');
    expect(await board.paste('b return escape l')).toContain('Filter: bl▏');
  });
});

describe('a digit', () => {
  it('goes to the row that had it on the screen, though the rows have moved since', async () => {
    const board = await liveBoard(['shop', 'blog', 'docs']);
    board.sessions.shop.work();

    await board.typeAhead('2 d');

    expect([await board.idsWith('seenAt'), await board.idsWith('hidden')]).toEqual([['blog'], []]);
  });

  it('goes nowhere if its session has gone, or if no row in view has it', async () => {
    const board = await liveBoard(TWELVE, { rows: 12 });
    board.sessions['app-b'].kill();

    expect(await board.press('2')).toContain('no longer on the board');
    await board.press('9');

    expect(await board.idsWith('seenAt')).toEqual([]);
  });

  it('counts from the first row in view', async () => {
    const board = await liveBoard(TWELVE);
    const [, id] = /^ {2}1 🔴 (\S+)/m.exec(await board.press('end'));

    await board.press('1');

    expect(id).not.toBe('app-a');
    expect(await board.idsWith('seenAt')).toEqual([id]);
  });
});

it.each([24, 12, 6])('counts the rows above and below a screen of %i lines', async (rows) => {
  const board = await liveBoard(TWELVE, { rows });

  for (const [index, id] of TWELVE.entries()) {
    const screen = await (index === 0 ? board.screen() : board.press('j'));

    const inView = screen.match(/(?<=🔴 )app-\w/g);
    const count = (arrow) => Number(new RegExp(`${arrow} (\\d+) more`).exec(screen)?.[1] ?? 0);
    expect(screen).toMatch(new RegExp(`^> \\d 🔴 ${id}.*\\n.*\\n.*make ${id}`, 'm'));
    expect([count('↑'), count('↓')]).toEqual([TWELVE.indexOf(inView[0]), 11 - TWELVE.indexOf(inView.at(-1))]);
  }
});

it('gives each session one line in the compact mode, which still says what it wants', async () => {
  const screen = await (await liveBoard(TWELVE)).press('c');

  expect(screen.match(/^. . 🔴 app-\w +needs approval +\$ make app-\w$/gm)).toHaveLength(12);
  expect(screen).not.toContain('more');
});

it('toggles read with u, and names the session with R and the project with r', async () => {
  const board = await liveBoard(['shop']);
  board.sessions.shop.work().finish();

  expect(await board.press('u')).not.toContain('unseen');
  expect(await board.press('u')).toContain('unseen');
  expect(await board.press('R A return r B return')).toContain('🟢 B · A —');
  expect(await board.press('S')).toContain('snoozed');
});

describe('the keys', () => {
  it.each(['en', 'pt', 'zh'])('are all listed by ? in %s, where they do not act', async (language) => {
    const board = await liveBoard(['shop'], { env: { BAR_LANGUAGE: language } });

    const screen = (await board.press('? d 1')).replace(/ +/g, ' ');

    for (const { key, label } of keyHintsOn('terminal', translator(language)))
      expect(screen).toContain(`${key} ${label}`);
    expect(await board.press('?')).toMatch(/> 1 🔴 shop/);
    expect(await board.idsWith('seenAt')).toEqual([]);
  });

  it.each([
    [80, '↑↓ move  ⏎ focus  Space details  / filter  ? keys  q quit'],
    [32, '⏎ focus  Space details  ? keys'],
    [10, '? keys'],
  ])('take one line of the footer in %i columns', async (columns, footer) => {
    expect((await (await liveBoard(['shop'], { columns })).screen()).split('\n').at(-1)).toBe(footer);
  });
});

describe('with --once', () => {
  it.each(['return', '2', 'n', 'space return', 'escape', 'q'])('`%s` closes the board', async (names) => {
    expect(await (await liveBoard(['shop', 'blog'], { isOnce: true })).press(names)).toBe(QUIT);
  });

  it.each(['s', 'space escape', '? escape', '/ b return escape', 'r escape', 's home s n'])(
    '`%s` leaves it open',
    async (names) => {
      expect(await (await liveBoard(['shop', 'blog'], { isOnce: true })).press(names)).toContain('shop');
    },
  );

  it('stays with a warning that the wrong tab may have come up', async () => {
    const board = await liveBoard(['shop'], { isOnce: true });
    board.world.programs.osascript = () => DENIED;

    expect(await board.press('return')).toMatch(/Automation/);
  });
});
