// The tests are in two sets. `npm run test:quick` runs the quick one, and `npm test` runs both.
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** Tests that start the installed product, a browser, tmux, X11 or namespaces, or that take many seconds. */
const SLOW_FILES = 'test/**/*.slow.test.ts';

// Only a guard against hangs: no test measures speed, and deleting a file's throwaway homes can take a while.
const HANG_LIMIT_MS = 120_000;

function testSet(options: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration {
  return {
    test: {
      setupFiles: 'test/support/isolate.ts',
      testTimeout: HANG_LIMIT_MS,
      hookTimeout: HANG_LIMIT_MS,
      ...options,
      // isolate.ts keeps CI itself from the product, so test/support/tools.ts reads this copy.
      env: { CLAUDEBAR_TEST_CI: process.env.CI ?? '', ...options?.env },
    },
  };
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/bundle-once.ts',
    projects: [
      testSet({
        name: 'quick',
        include: ['test/**/*.test.ts'],
        exclude: [SLOW_FILES],
        env: { CLAUDEBAR_TEST_QUICK: '1' },
        // Starting a process takes longer than most files' tests, so the files share one process per core.
        isolate: false,
        restoreMocks: true,
        maxWorkers: '100%',
      }),
      testSet({ name: 'slow', include: [SLOW_FILES], sequence: { groupOrder: 1 } }),
    ],
  },
});
