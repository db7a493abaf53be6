import { expect, it } from 'vitest';
import { readBoard } from '../../board/read.ts';
import { alertNotification } from '../../render/notification.ts';
import { begin, ran } from '../support/turns.ts';
import { createWorld } from '../support/world.ts';

it('says that a finished turn left its build failing, alone and among others', async () => {
  const world = createWorld();
  begin(world.claude())
    .append(...ran('npm run build', 1))
    .finish();
  begin(world.claude({ cwd: '/code/shop' })).finish();
  const { board, config } = await readBoard(world.system());

  const bodyFor = (sessions) => alertNotification(sessions, board, config).body;

  expect(bodyFor(board.sessions.slice(0, 1))).toBe('done, build fails · ❯ go on');
  expect(bodyFor(board.sessions)).toBe('🟢 project: done, build fails · 🟢 shop: done');
});
