// Two screenshots of the page in Chromium, side by side: light, and dark in the compact layout.
import type { Browser } from 'playwright-core';
import type { InstalledHome } from '../support/installed-home.ts';
import { startServe } from '../support/running-serve.ts';

const BROWSER = '../../test/support/browser.ts';
const viewport = { width: 400, height: 690 };

export async function capturePage(installed: InstalledHome): Promise<Buffer> {
  const { launchBrowser } = (await import(BROWSER)) as {
    launchBrowser: (options: object) => Promise<Browser>;
  };
  const [serve, browser] = await Promise.all([startServe(installed), launchBrowser({ env: installed.env })]);
  const images: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await browser.newPage({ viewport, colorScheme });
    await page.goto(serve.url);
    await page.locator('.row').nth(1).hover();
    if (colorScheme === 'dark') await page.keyboard.press('c');
    images.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString('base64')}">`);
  }
  const sheet = await browser.newPage({ viewport: { ...viewport, width: viewport.width * 2 } });
  await sheet.setContent(`<body style="margin: 0; display: flex">${images.join('')}`);
  const picture = await sheet.screenshot();
  await Promise.all([browser.close(), serve.stop()]);
  return picture;
}
