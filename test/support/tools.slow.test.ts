import { execa } from 'execa';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { read, throwawayDir, write } from './files.ts';
import { PACKAGE } from './installed.ts';
import { requireTools } from './tools.ts';

describe('under CI', () => {
  /** Returns a check against a PATH that holds only `programs`, given as names and their exit codes. */
  function checkWith(programs) {
    const bin = throwawayDir('bin');
    for (const [name, code] of Object.entries(programs))
      write(`${bin}/${name}`, `#!/bin/sh\nexit ${code}\n`, 0o755);
    vi.stubEnv('PATH', bin).stubEnv('CLAUDEBAR_TEST_CI', 'true');
    onTestFinished(() => void vi.unstubAllEnvs());
    return (...tools) => requireTools({ skip: () => expect.unreachable('skipped') }, ...tools);
  }

  it('lets a test run when its tools are there', () => {
    const check = checkWith({ tmux: 0, unshare: 0, 'google-chrome': 0 });

    expect(() => check('tmux', 'unshare', 'chromium')).not.toThrow();
  });

  it('names every missing tool, and no other', () => {
    const check = checkWith({ tmux: 0 });

    expect(() => check('Xvfb', 'tmux', 'xterm')).toThrow(': Xvfb, xterm.');
  });

  it('counts unshare as missing when the system refuses the namespaces', () => {
    expect(() => checkWith({ unshare: 1 })('unshare')).toThrow(': unshare.');
  });
});

// These run vitest itself, because CI has to get past the config and isolate.ts to reach the helper.
it.each([
  [{ CI: 'true' }, 1, { status: 'failed', failureMessages: [expect.stringContaining(': tmux.')] }],
  [{}, 0, { status: 'skipped', failureMessages: [] }],
])(
  'with the environment %o and no tmux, a run of tests that need it exits with %i',
  async (env, code, result) => {
    const home = throwawayDir();
    const args = [
      'run',
      'test/cli/watch/watch.slow.test.ts',
      '--reporter=json',
      `--outputFile=${home}/report.json`,
    ];

    const { exitCode } = await execa(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], {
      cwd: PACKAGE,
      env: { HOME: home, TMPDIR: home, PATH: home, ...env },
      extendEnv: false,
      reject: false,
    });

    const [{ assertionResults }] = JSON.parse(read(`${home}/report.json`)).testResults;
    expect(exitCode).toBe(code);
    expect(assertionResults[0]).toMatchObject(result);
  },
);
