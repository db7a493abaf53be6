import { expect, it } from 'vitest';
import { awayWorld } from '../../support/away.ts';
import { eventually } from '../../support/serving.ts';
import { HOUR } from '../../support/world.ts';
import { openBoard, PHONE, shows, useBrowser } from './open-board.ts';

useBrowser();

function worldAtNoon() {
  const world = awayWorld();
  world.now = new Date(world.now + 24 * HOUR).setHours(12, 0, 0, 0);
  return world;
}

it.each([
  ['this computer', {}],
  ['a phone', PHONE],
])('shows the timeline on %s, with a lane that opens into its events', async (_, options) => {
  const { page, press, api } = await openBoard({ world: worldAtNoon(), ...options });
  api.hook('Stop', { last_assistant_message: '<b>Done</b> & dusted' }).register('idle');
  await eventually(async () => expect(await page.locator('h1').textContent()).toContain('2\u00a0ready'));

  await page.getByRole('button', { name: 'History' }).click();
  const lane = page.locator('.lane', { hasText: 'api' });
  await lane.locator('summary').click();

  await shows(lane.locator('li p'), [expect.stringContaining('& dusted')]);
  expect(await page.locator('.lane').count()).toBe(3);
  await press('h');
  expect(await page.locator('.timeline').isVisible()).toBe(false);
});

it('drops the selection when its session ends, and resumes on a click on the new row', async () => {
  const { page, press, shop, commands } = await openBoard({ world: worldAtNoon() });
  const key = await shop.key();
  await press('ArrowDown');

  shop.kill();
  const ended = page.locator('.row[data-state=ended]');
  await shows(ended.locator('.place'), ['shop']);
  await press('Enter');
  expect(commands()).toEqual([]);

  await eventually(async () => {
    await ended.locator('.main').click();
    expect(commands()).toContainEqual(['resume', key]);
  });
});
