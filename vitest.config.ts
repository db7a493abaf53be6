import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/bundle-once.ts',
    setupFiles: 'test/support/isolate.ts',
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
  },
});
