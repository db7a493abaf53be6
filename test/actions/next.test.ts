import { expect, it } from 'vitest';
import { nextSession } from '../../actions/next.ts';
import { resolveConfig } from '../../core/config/load.ts';
import { allRows, groupsOf } from '../../render/rows.ts';
import { boardOf, demo } from '../support/drawn-menu.ts';
import { hostWorld, relayOf } from '../support/sandbox.ts';
import { createWorld, MINUTE } from '../support/world.ts';

const finished = (minutesAgo, fields = {}) => ({
  state: 'ready',
  unseen: true,
  since: demo.now - minutesAgo * MINUTE,
  ...fields,
});

it.each([
  ['a question before an older result', [finished(9), finished(1, { asksYou: true })]],
  [
    'a question before an escalated result',
    [finished(90, { escalated: true }), finished(1, { asksYou: true })],
  ],
  ['a blocked session before a question', [finished(9, { asksYou: true }), { since: demo.now }]],
  ['a result before a question that was seen', [finished(9, { asksYou: true, unseen: false }), finished(1)]],
])('next takes %s', (_, sessions) => {
  expect(nextSession(boardOf(...sessions)).key).toBe('demo-2');
});

it.each(['on this machine', 'in a sandbox'])('a prompt ends the snooze of a session %s', async (where) => {
  const host = hostWorld();
  const world = where === 'in a sandbox' ? createWorld() : host;
  const relay = world === host ? () => {} : relayOf(world, host);
  const isSnoozed = async () => {
    await relay();
    return (await host.only()).snoozedUntil !== null;
  };
  const pass = (ms) => new Set([host, world]).forEach((machine) => machine.pass(ms));
  const session = world.claude().work();
  pass(MINUTE);
  await relay();
  await host.cli('snooze', session.id);

  pass(MINUTE);
  session.finish();
  expect(await isSnoozed()).toBe(true);

  pass(MINUTE);
  session.work('go on').finish();
  expect(await isSnoozed()).toBe(false);
});

it('lists an unseen question before the other ready rows', () => {
  const board = boardOf(
    finished(9),
    finished(5, { asksYou: true, unseen: false }),
    finished(1, { asksYou: true }),
  );

  const rows = allRows(groupsOf(board, resolveConfig('', {}, 'config').config));

  expect(rows.map(({ session }) => session.key)).toEqual(['demo-3', 'demo-1', 'demo-2']);
});
