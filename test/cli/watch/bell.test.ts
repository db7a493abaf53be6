import { expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { lacksNotifications, openBell } from '../../../cli/watch/bell.ts';
import { createWorld, SECOND } from '../../support/world.ts';

it.each([
  ['darwin', {}, false, false],
  ['darwin', { SSH_CONNECTION: '192.0.2.1 1 192.0.2.2 22' }, false, true],
  ['linux', { DISPLAY: ':0' }, true, false],
  ['linux', { DISPLAY: ':0' }, false, true],
  ['linux', {}, true, true],
])(
  'on %s with %j and notify-send=%s, notifications are lacking: %s',
  async (platform, env, hasNotifier, expected) => {
    const world = createWorld({ platform, env });
    if (hasNotifier) world.programs['notify-send'] = () => '';

    expect(await lacksNotifications(world.system())).toBe(expected);
  },
);

it('rings once for a session that becomes blocked, and keeps the counts in the title', async () => {
  const world = createWorld();
  world.claude().work().ask();
  const session = world.claude().work();
  const bell = openBell(await readBoard(world.system()));
  const written = [];

  for (const step of [() => undefined, () => session.ask(), () => undefined]) {
    step();
    world.pass(2 * SECOND);
    written.push(bell.next(await readBoard(world.system())));
  }

  expect(written).toEqual(['\x1b]2;✳ 🔴1 🔵1 claudebar\x1b\\', '\x1b]2;✳ 🔴2 claudebar\x1b\\\x07', '']);
});
