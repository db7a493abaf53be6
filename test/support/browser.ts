import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { refuseInQuickSet } from './slow.ts';

const NAMES = ['chromium', 'google-chrome', 'chromium-browser'];
const ON_A_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export function findBrowser() {
  const candidates = NAMES.flatMap((name) => process.env.PATH.split(':').map((dir) => `${dir}/${name}`));
  return [...candidates, ON_A_MAC].find((file) => fs.existsSync(file));
}

/** The browser resolves no real name, so it reaches only loopback. `other.test` is a second site on loopback. */
export function launchBrowser(options = {}) {
  refuseInQuickSet('a browser');
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('Chromium or Chrome is needed; .ci/run installs it.');
  const args = [
    '--host-resolver-rules=MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--no-proxy-server',
  ];
  return chromium.launch({ executablePath, args, ...options });
}
