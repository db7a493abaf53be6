import fs from 'node:fs';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'google-chrome', 'chromium-browser'];
const ON_A_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** It can look up no name, so it reaches nothing but loopback. `other.test` is a web site there. */
export function launchBrowser(options = {}) {
  const candidates = NAMES.flatMap((name) => process.env.PATH.split(':').map((dir) => `${dir}/${name}`));
  const executablePath = [...candidates, ON_A_MAC].find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('These tests need Chromium or Chrome; .ci/run installs it.');
  const args = [
    '--host-resolver-rules=MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--no-proxy-server',
  ];
  return chromium.launch({ executablePath, args, ...options });
}
