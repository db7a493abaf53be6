import { defineConfig } from 'vitest/config';

// Only a guard against hangs: no test measures speed, and deleting a file's throwaway homes can take a while.
const HANG_LIMIT_MS = 120_000;

export default defineConfig({
  // In the tests, the source counts as one build, as the installed bundles do.
  define: { CLAUDEBAR_BUILD: JSON.stringify('tests') },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/bundle-once.ts',
    setupFiles: 'test/support/isolate.ts',
    testTimeout: HANG_LIMIT_MS,
    hookTimeout: HANG_LIMIT_MS,
  },
});
