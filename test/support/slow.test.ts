import { expect, it } from 'vitest';
import { launchBrowser } from './browser.ts';
import { worldWithBusyBar } from './busybar.ts';
import { emptyMachine, installedMachine } from './installed.ts';
import { tmuxServer } from './tmux.ts';

it.each([
  ['the installed product', () => installedMachine()],
  ['a browser', () => launchBrowser()],
  ['tmux', () => tmuxServer(emptyMachine())],
  ['a painted BUSY Bar', () => worldWithBusyBar()],
])('refuses %s in a quick test, and says where the test belongs', async (what, start) => {
  await expect(async () => start()).rejects.toThrow(`${what} is slow: put it in a file named *.slow.test.ts`);
});
