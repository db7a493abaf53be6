import { describe, expect, it } from 'vitest';
import { eventually, startServe } from '../../support/serving.ts';
import { openBoard, shows, useBrowser } from './open-board.ts';

useBrowser();

/** A board that is several windows long, even in compact mode. */
async function openLongBoard() {
  const board = await openBoard({ viewport: { width: 380, height: 300 } });
  for (let count = 0; count < 20; count++) board.named(`job-${count}`).work();
  await board.row('job-19').waitFor();
  return board;
}

/** The selected row's name, if its top and its bottom are both in the window with nothing over them. */
const selectedInView = (page) =>
  page.locator('.row:focus-within').evaluate((row) => {
    const { top, bottom } = row.getBoundingClientRect();
    const isClear = [top + 2, bottom - 2].every((y) => row.contains(document.elementFromPoint(100, y)));
    return isClear && row.dataset.place;
  });

describe('the selection', () => {
  it('looks different from the hover', async () => {
    const { row, press } = await openBoard();
    const lookOf = (place) =>
      row(place).evaluate((part) => {
        const { backgroundColor, outlineStyle } = getComputedStyle(part);
        return { backgroundColor, outlineStyle };
      });

    await press('j');
    await row('blog').hover();

    const looks = [await lookOf('shop'), await lookOf('blog'), await lookOf('api')];
    expect(new Set(looks.map(({ backgroundColor }) => backgroundColor)).size).toBe(3);
    expect(looks.map(({ outlineStyle }) => outlineStyle)).toEqual(['solid', 'none', 'none']);
  });

  it('stays in view after a snooze, and when compact mode is switched', async () => {
    const { page, press } = await openLongBoard();

    await press('j', 's');
    await page.getByRole('heading', { name: 'Snoozed' }).waitFor();
    expect(await selectedInView(page)).toBe('shop');

    for (const key of ['c', 'c']) {
      await press(key);
      expect(await selectedInView(page)).toBe('shop');
    }
  });

  it('is never under the header or a notice', async () => {
    const { page, press } = await openLongBoard();

    // Space has nothing to open on a working session, and says so in a notice.
    for (let count = 19; count >= 0; count--) {
      await press('ArrowUp');
      expect(await selectedInView(page)).toBe(`job-${count}`);
      await press('Space');
      expect(await page.getByRole('status').innerText()).toContain(`job-${count}: `);
      expect(await selectedInView(page)).toBe(`job-${count}`);
    }
  });

  it('does not pull back a user who has scrolled away', async () => {
    const { page, press, row, api } = await openLongBoard();
    await press('j');
    await page.evaluate('scrollTo(0, 600)');

    // A phone's window grows like this when scrolling hides its address bar.
    await page.setViewportSize({ width: 380, height: 350 });
    api.work('something else');
    await row('api').getByText('something else').waitFor();

    expect(await selectedInView(page)).toBe(false);
  });
});

describe('a notice', () => {
  it('names the session that n went to, and moves no row', async () => {
    const { page, row, press } = await openBoard();
    const before = await row('api').boundingBox();

    await press('n');

    await shows(page.getByRole('status'), [expect.stringMatching(/^shop: /)]);
    expect(await row('api').boundingBox()).toEqual(before);
  });
});

describe('the keys', () => {
  it('are listed by ? in compact mode', async () => {
    const { page, press } = await openBoard();

    await press('c', '?');
    expect(await page.getByRole('dialog', { name: 'Keys' }).innerText()).toMatch(/Space\s+details[^]*snooze/);

    await press('?');
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  it('work in the window on top, and not in the tab that it has left', async () => {
    const { context, press, commands } = await openBoard();
    const [floating] = await Promise.all([context.waitForEvent('page'), press('j', 'p')]);
    await floating.locator('.row:focus-within').waitFor();

    await press('d', 'n', 'c', '?');
    expect(await floating.locator('.compact, dialog[open]').count()).toBe(0);

    await floating.keyboard.type('?');
    expect(await floating.getByRole('dialog', { name: 'Keys' }).isVisible()).toBe(true);
    await floating.keyboard.type('? ');
    await shows(floating.locator('.lines'), ['git push']);
    await floating.keyboard.type(' s');
    await eventually(() => expect(commands().map(([verb]) => verb)).toEqual(['snooze']));
  });
});

describe('a stale board', () => {
  it('has its controls disabled, and keeps a name that is being typed', async () => {
    const { world, server, page, row, lists, press, requests } = await openBoard();
    await press('j', 'r', 'x');
    await server.stop();
    await page.getByRole('alert').waitFor();

    await press('Enter');
    await row('blog').click({ force: true });
    await press('d', 's', 'n', 'z', 'Space', 'Enter');
    expect(await page.locator('.groups').getByRole('button', { disabled: false }).count()).toBe(0);
    expect(requests.filter((url) => /actions|full-text/.test(url))).toEqual([]);

    await startServe(world, server.port);
    await page.getByRole('alert').waitFor({ state: 'hidden' });
    await page.locator('.rename').press('Enter');
    await lists('x', 'blog', 'api');
  });
});

describe('the choices of appearance', () => {
  const afterReload = async (page) => {
    await page.reload();
    return page.locator('.board').evaluate((board) => ({
      isCompact: board.classList.contains('compact'),
      scheme: document.documentElement.style.colorScheme,
    }));
  };

  it('are both kept when two tabs make one each', async () => {
    const { server, context, page, press } = await openBoard();
    const other = await context.newPage();
    await other.goto(server.url);

    await press('c');
    await other.keyboard.press('t');

    await eventually(async () =>
      expect(await afterReload(page)).toEqual({ isCompact: true, scheme: 'dark' }),
    );
  });

  it('are taken from release 0.1.0, until they are made again', async () => {
    const { page, press } = await openBoard();

    await page.evaluate(`localStorage.setItem('claudebar-1', '{"isCompact":true,"scheme":"dark"}')`);
    expect(await afterReload(page)).toEqual({ isCompact: true, scheme: 'dark' });

    await press('t');
    expect(await afterReload(page)).toEqual({ isCompact: true, scheme: '' });
  });
});
