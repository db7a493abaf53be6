import fc from 'fast-check';
import { expect, it } from 'vitest';
import { widthOf } from '../../../core/base/text.ts';
import { resolveConfig } from '../../../core/config/load.ts';
import { renderTmux } from '../../../render/menu/tmux.ts';
import { boardOf } from '../../support/drawn-menu.ts';
import { hostileText } from '../../support/hostile-text.ts';
import { createWorld } from '../../support/world.ts';

const lineOf = (board, columns?, env = {}) =>
  renderTmux(board, resolveConfig('', env, 'config').config, columns).replace(/\n$/, '');

const ASKING = {
  state: 'ready',
  reason: 'done',
  detail: null,
  message: 'Which one?',
  asksYou: true,
  unseen: true,
};
const inShop = (...sessions) =>
  boardOf(
    ...sessions.map((more, index) => ({
      key: `claude-key${index}`,
      project: 'shop',
      request: null,
      ...more,
    })),
  );
const THREE = inShop(
  { title: 'Fix the login', detail: 'npm publish' },
  { title: 'Drop old orders', detail: 'postgres: query' },
  { title: 'Pick a library', ...ASKING },
);

it.each([
  [20, '✳ 🔴2 🟢1'],
  [50, '✳ 🔴2 🟢1 │ 🔴 Fix the login $ npm publish │ +2'],
  [undefined, '✳ 🔴2 🟢1 │ shop · Fix the login: needs approval $ npm publish │ +2'],
  [
    120,
    '✳ 🔴2 🟢1 │ 🔴 Fix the login $ npm publish │ 🔴 Drop old orders $ postg…: query │ 🟢 Pick a library ? Which one?',
  ],
])('says as much as fits in %s columns', (columns, line) => {
  expect(lineOf(THREE, columns)).toBe(line);
});

it('names a session that asks you, until it is read or snoozed', () => {
  expect(lineOf(inShop(ASKING))).toBe('✳ 🟢1 │ shop: asks you ? Which one?');
  expect(lineOf(inShop({ ...ASKING, unseen: false }))).toBe('✳ 🟢1');
  expect(lineOf(inShop({ ...ASKING, snoozed: true }))).toBe('✳ 💤1');
});

it('keeps the branch where only that tells two sessions apart', () => {
  expect(lineOf(inShop({ branch: 'one' }, { branch: 'two' }), 80)).toMatch(/shop @ one .*shop @ two /);
});

it('shows no title or request with HIDE_DETAILS, and still tells the sessions apart', () => {
  const line = lineOf(THREE, 200, { HIDE_DETAILS: '1' });

  expect(line).not.toMatch(/login|orders|library|npm|Which/);
  expect(line.match(/#key\d/g)).toEqual(['#key0', '#key1', '#key2']);
});

it('is one line within its width, whatever the text', () => {
  fc.assert(
    fc.property(hostileText, fc.integer({ min: 1, max: 200 }), (hostile, columns) => {
      const text = hostile.replaceAll('#', '');

      const line = lineOf(inShop({ project: text, detail: text }, { name: text }, { title: text }), columns);

      expect(line).not.toMatch(/\p{Cc}/u);
      expect(widthOf(line.replaceAll('####', '#'))).toBeLessThanOrEqual(columns);
    }),
  );
});

it('has a demo', async () => {
  expect((await createWorld().cli('demo', '--host', 'tmux')).out).toMatch(/^✳ 🔴1 .*billing-api.*\n$/);
});
