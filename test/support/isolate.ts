// Runs before every test file: nothing of the developer's environment or home can reach the product.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, vi } from 'vitest';

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'claudebar-test-')));
// vitest.config.ts sets the CLAUDEBAR_TEST_ variables.
for (const name of Object.keys(process.env)) {
  if (!/^(PATH|VITEST.*|NODE_ENV|CLAUDEBAR_TEST_.*)$/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: root, TMPDIR: root, TZ: 'UTC', CLAUDEBAR_TEST_ROOT: root });

fc.configureGlobal({ seed: 20261225, numRuns: 200 });
afterAll(() => {
  // The next file may run in this same process. It needs fresh modules, and a TMPDIR that still exists.
  vi.resetModules();
  process.env.TMPDIR = path.dirname(root);
  fs.rmSync(root, { recursive: true, force: true });
});
