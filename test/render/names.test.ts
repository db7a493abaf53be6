import fc from 'fast-check';
import { expect, it } from 'vitest';
import { resolveConfig } from '../../core/config/load.ts';
import { fitNames } from '../../render/names.ts';
import { alertNotification } from '../../render/notification.ts';
import { rowsOf } from '../../render/rows.ts';
import { statusLineNames } from '../../render/terminal/statusline-names.ts';
import { boardOf } from '../support/drawn-menu.ts';
import { hostWorld, menuOf } from '../support/sandbox.ts';

const configOf = (env = {}) => resolveConfig('', env, 'config').config;
const IN_SHOP = { project: 'shop', branch: 'main', root: '/code/shop', cwd: '/code/shop', title: null };
const inShop = (...sessions) => boardOf(...sessions.map((session) => ({ ...IN_SHOP, ...session })));
const placesOf = (board, env?) => rowsOf(board, configOf(env)).map(({ place }) => place);

it.each([
  ['nothing, if the branches differ', [{ title: 'A' }, { branch: 'next' }], ['shop @ main', 'shop @ next']],
  ['the title', [{ title: 'A' }, { title: 'B' }], ['shop @ main · A', 'shop @ main · B']],
  [
    'the worktree',
    [{ root: '/code/left' }, { root: '/code/right' }],
    ['shop @ main · left', 'shop @ main · right'],
  ],
  [
    'the tmux window, if the titles are the same',
    [
      { title: 'A', tmuxWindow: 'work:1' },
      { title: 'A', tmuxWindow: 'work:2' },
    ],
    ['shop @ main · tmux work:1', 'shop @ main · tmux work:2'],
  ],
  [
    'the prompt, if they have no titles',
    [{ prompt: 'A' }, { prompt: 'B' }],
    ['shop @ main · A', 'shop @ main · B'],
  ],
  ['a tag, if nothing else differs', [{}, {}], ['shop @ main · #1', 'shop @ main · #2']],
  ["the user's name alone", [{ name: 'api', title: 'A' }, {}], ['shop @ main · api', 'shop @ main']],
])('two sessions in one project get %s', (_, sessions, places) => {
  expect(placesOf(inShop(...sessions))).toEqual(places);
});

it('adds no title under HIDE_DETAILS', () => {
  const board = inShop({ title: 'secret A' }, { prompt: 'secret B' });

  expect(placesOf(board, { HIDE_DETAILS: '1' })).toEqual(['shop @ main · #1', 'shop @ main · #2']);
});

it('lengthens only the tags that begin alike', () => {
  const board = inShop({ key: 'claude-abcd12' }, { key: 'claude-abcd34' }, { key: 'claude-wxyz56' });

  expect(placesOf(board)).toEqual(['shop @ main · #abcd12', 'shop @ main · #abcd34', 'shop @ main · #wxyz']);
});

it('shares the names among the status lines of one board, except with one that hides details', () => {
  const { sessions } = inShop({ title: 'secret' });
  const names = statusLineNames(sessions, configOf());

  expect([...names.values()]).toEqual(['secret']);
  expect(statusLineNames(sessions, configOf())).toBe(names);
  expect([...statusLineNames(sessions, configOf({ HIDE_DETAILS: '1' })).values()]).toEqual(['shop']);
});

it('never gives two rows the same name, at any width', () => {
  const text = fc.constantFrom(
    null,
    'a',
    'b',
    `${'x'.repeat(40)}1${'x'.repeat(40)}`,
    `${'x'.repeat(40)}2${'x'.repeat(40)}`,
  );
  const sessions = fc.array(fc.record({ name: text, title: text, branch: text, tmuxWindow: text }), {
    maxLength: 8,
  });

  fc.assert(
    fc.property(sessions, fc.integer({ min: 6, max: 120 }), (given, columns) => {
      const rows = rowsOf(inShop(...given), configOf());

      const names = fitNames(rows.map((row) => ({ ...row, columns })));

      expect(new Set(names.values()).size).toBe(given.length);
    }),
  );
});

it('cuts a name in its middle, and only where there is no room', () => {
  const [session] = inShop({}).sessions;
  const fitted = (columns) =>
    fitNames([{ session, name: 'payments-service-eu-2', columns }]).get(session.key);

  expect(fitted(21)).toBe('payments-service-eu-2');
  expect(fitted(14)).toMatch(/^pay.*….*eu-2$/);
});

it('tells the names in an alert apart', () => {
  const project = 'customer-portal-frontend';
  const board = inShop(
    { project, title: 'Fix the flaky checkout tests in CI' },
    { project, title: 'Fix the slow checkout tests in CI' },
  );

  expect(alertNotification(board.sessions, board, configOf()).body).toMatch(
    /Fix the flaky.*: .*Fix the slow.*: /,
  );
});

it('tells the entries in Manage sessions apart', async () => {
  const world = hostWorld();
  for (const name of ['Refunds', 'Search'])
    world.claude().work().register('busy', { name, nameSource: 'user' });

  const { rows } = await menuOf(world);

  const entries = rows.filter(({ depth, text }) => depth === 1 && text.includes('project'));
  expect(entries.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['🔵 project · Refunds', '🔵 project · Search']),
  );
});
