import { defineConfig } from 'vitest/config';

// Only a guard against hangs: no test measures speed, and deleting a file's throwaway homes can take a while.
const HANG_LIMIT_MS = 120_000;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/bundle-once.ts',
    setupFiles: 'test/support/isolate.ts',
    testTimeout: HANG_LIMIT_MS,
    hookTimeout: HANG_LIMIT_MS,
  },
});
