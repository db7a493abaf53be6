import fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { pathsFor } from '../../../core/system/paths.ts';
import { filesIn, throwawayDir, write } from '../../support/files.ts';

/** The cache as another process has it, whose build has this id. */
async function cacheOf(buildId) {
  vi.resetModules();
  vi.doMock('../../../core/system/build.ts', () => ({ BUILD_ID: buildId }));
  const { openCache } = await import('../../../core/system/cache.ts');
  return {
    store(paths, value) {
      const cache = openCache(paths);
      cache.table('titles').set('one', value);
      cache.save();
    },
    load: (paths) => openCache(paths).table('titles').get('one'),
  };
}

function emptyHome() {
  const paths = pathsFor(throwawayDir(), {});
  fs.mkdirSync(paths.home);
  return paths;
}

it('hands a value to the next run of the same build', async () => {
  const paths = emptyHome();

  (await cacheOf('one build')).store(paths, 'Checkout');

  expect((await cacheOf('one build')).load(paths)).toBe('Checkout');
});

it("ignores another build's file, and replaces it", async () => {
  const paths = emptyHome();
  const older = await cacheOf('older');
  const newer = await cacheOf('newer');
  older.store(paths, 'Checkout');
  expect(newer.load(paths)).toBeUndefined();

  newer.store(paths, { title: 'Checkout' });

  expect([older.load(paths), newer.load(paths)]).toEqual([undefined, { title: 'Checkout' }]);
  expect(filesIn(paths.cache)).toHaveLength(1);
});

it.each([
  [
    'has a number for its version, as in release 0.1.0',
    { version: 4, entries: [['titles one', 'Checkout']] },
  ],
  ['has no version', { entries: [['titles one', 'Checkout']] }],
  ['has entries of the wrong shape', { version: 'one build', entries: 7 }],
  ['is cut short', '{"version":"one build","entries":[["titles one","Check'],
])('ignores a file that %s', async (_, content) => {
  const paths = emptyHome();

  write(`${paths.cache}/board.json`, content);

  expect((await cacheOf('one build')).load(paths)).toBeUndefined();
});
