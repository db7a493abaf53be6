import { expect, it, vi } from 'vitest';
import { Failure, isFailure, wrongUsage } from '../../../core/base/errors.ts';
import { createWorld } from '../../support/world.ts';

/** The result of a command that fails with this error. */
function commandFailingWith(error) {
  const world = createWorld();
  Object.defineProperty(world, 'input', {
    get() {
      throw error;
    },
  });
  return world.cli('statusline');
}

it.each([
  ['a failed operation', 1, new Failure('It broke', 'mend it'), 'It broke; mend it.'],
  ['a failed operation without a remedy', 1, new Failure('It broke.'), 'It broke.'],
  ['wrong usage', 2, wrongUsage('It broke', 'mend it'), 'It broke; mend it.'],
  ['wrong usage without a remedy', 2, wrongUsage('It broke.'), 'It broke.'],
  ['an unexpected error', 1, new Error('It broke'), 'It broke; run claudebar doctor.'],
  [
    "another library's error that has a kind",
    1,
    Object.assign(new Error('It broke'), { kind: 'usage' }),
    'It broke; run claudebar doctor.',
  ],
  ['a thrown string', 1, 'It broke', 'It broke; run claudebar doctor.'],
])('%s gives the exit code %i', async (_, code, error, sentence) => {
  expect(await commandFailingWith(error)).toEqual({ code, out: '', err: `claudebar: ${sentence}\n` });
});

it('knows a failure and its kind from a lazily loaded bundle, which has a class of its own', async () => {
  vi.resetModules();
  const otherBundle = await import('../../../core/base/errors.ts');

  const failure = otherBundle.wrongUsage('It broke', 'mend it');

  expect([failure instanceof Failure, isFailure(failure)]).toEqual([false, true]);
  expect((await commandFailingWith(failure)).code).toBe(2);
});
