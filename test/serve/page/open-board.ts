// The page in Chromium, showing three sessions of a world: `shop` is blocked, `blog` is ready and `api` works.
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';
import { viewerKeyFor } from '../../../serve/http/access.ts';
import { launchBrowser } from '../../support/browser.ts';
import { configure, eventually, startServe } from '../../support/serving.ts';
import { requireTools } from '../../support/tools.ts';
import { createWorld } from '../../support/world.ts';

const TOKEN = 'a-token-for-tests';

/** A killed session gets a row among those that were open, which this leaves out. */
export const LIVE_ROWS = '.row:not([data-state=ended])';

/** The options of a phone with the read-only key. The header makes `serve` take it for another device. */
export const PHONE = {
  path: `/?key=${viewerKeyFor(TOKEN)}`,
  extraHTTPHeaders: { 'X-Forwarded-For': '192.0.2.7' },
  viewport: { width: 390, height: 844 },
  hasTouch: true,
};

let browser;

export function useBrowser() {
  beforeEach(async (test) => {
    requireTools(test, 'chromium');
    browser ??= await launchBrowser();
  });
  afterAll(() => browser?.close());
}

/** Waits until the texts of all that a locator finds are the expected ones. */
export const shows = (locator, expected) =>
  eventually(async () => expect(await locator.allTextContents()).toEqual(expected));

export async function openBoard({ path = '/', world = createWorld(), ...options } = {}) {
  configure(world, { BUSYBAR_HUB_TOKEN: TOKEN });
  const named = (name) => world.claude({ cwd: `${world.home}/${name}` });
  const sessions = {
    shop: named('shop').work().ask('git push'),
    blog: named('blog').work().finish(),
    api: named('api').work(),
  };
  const server = await startServe(world);
  const context = await browser.newContext({ viewport: { width: 380, height: 520 }, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const errors = [];
  const requests = [];
  page
    .on('pageerror', (error) => errors.push(error.message))
    .on('request', (request) => requests.push(request.url()));
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(server.url + path);
  const lists = (...places) => shows(page.locator(LIVE_ROWS).locator('.place'), places);
  await lists('shop', 'blog', 'api');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const row = (place) => page.locator(`.row[data-place="${place}"]`);
  const commands = () =>
    world.commands.filter(([program]) => program === process.execPath).map((argv) => argv.slice(2));
  return { world, server, context, page, requests, named, lists, row, press, commands, ...sessions };
}
