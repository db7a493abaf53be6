import { describe, expect, it } from 'vitest';
import { eventually } from '../../support/serving.ts';
import { openBoard, shows, useBrowser } from './open-board.ts';

useBrowser();

describe('the names on the page', () => {
  it('tell sessions in one checkout apart', async () => {
    const { lists, named, api } = await openBoard();

    api.append({ type: 'ai-title', aiTitle: 'Add paging' });
    named('api').work().append({ type: 'ai-title', aiTitle: 'Fix the login' });

    await lists('shop', 'blog', 'api · Add paging', 'api · Fix the login');
  });

  it('are cut in the middle only while they lack room, and still differ', async () => {
    const { page, lists, named } = await openBoard();
    const long = (middle) => `start-of-a-long-project-name-${middle}-and-the-rest-of-it-to-the-end`;
    named(long('one')).work();
    named(long('two')).work();
    const cut = expect.stringMatching(/^start-of.*….*the-end #\w{4,}$/);

    await lists('shop', 'blog', 'api', cut, cut);
    const places = page.locator('.place');
    expect(new Set(await places.allTextContents()).size).toBe(5);
    expect(await places.evaluateAll((all) => all.some((one) => one.scrollWidth > one.clientWidth))).toBe(
      false,
    );

    await page.setViewportSize({ width: 800, height: 520 });
    await lists('shop', 'blog', 'api', long('one'), long('two'));
  });

  it('stay beside their lights when they are written right to left', async () => {
    const { world, page, row, api } = await openBoard();
    await world.cli('rename', await api.key(), 'חנות');
    await world.cli('rename', await api.key(), '--session', 'בדיקה');
    const startOf = async (text) => (await page.locator('.place').getByText(text).boundingBox()).x;
    await row('חנות · בדיקה').waitFor();

    expect(await startOf('חנות')).toBe(await startOf('shop'));
    expect(await startOf('בדיקה')).toBeGreaterThan(await startOf('חנות'));
  });
});

describe('renaming', () => {
  it('names one session with R, and saves when the field is left', async () => {
    const { world, page, lists, press } = await openBoard();

    await press('j', 'Shift+R');
    await page.keyboard.type('release');
    await page.locator('h1').click();

    await lists('shop · release', 'blog', 'api');
    expect((await world.sessions())[0]).toMatchObject({ name: 'release', project: 'shop' });
  });

  it('saves nothing after Esc, or when the field is left unchanged', async () => {
    const { page, press, commands } = await openBoard();

    await press('j', 'r', 'x', 'Escape', 'r', 'Shift+Tab');
    await shows(page.locator('.rename'), []);
    await press('s');

    await eventually(() => expect(commands().map(([verb]) => verb)).toEqual(['snooze']));
  });
});

describe('a finished session', () => {
  it('is marked as read by its button, and as unread by u', async () => {
    const { row, press } = await openBoard();
    const status = row('blog').locator('.status');

    await row('blog').hover();
    await row('blog').getByRole('button', { name: 'Mark as read' }).click();
    await shows(status, [expect.not.stringContaining('unseen')]);

    await press('u');
    await shows(status, [expect.stringContaining('unseen')]);
  });
});
