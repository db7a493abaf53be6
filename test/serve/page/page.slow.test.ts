import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { configure, eventually, startServe } from '../../support/serving.ts';
import { HOUR } from '../../support/world.ts';
import { LIVE_ROWS, openBoard, PHONE, useBrowser } from './open-board.ts';

useBrowser();

describe('the floating board', () => {
  it('follows the board, with its light and meters, and loads nothing else', async () => {
    const { world, server, page, requests, lists, shop } = await openBoard();
    expect(await page.title()).toBe('1 needs you · 1 ready · 1 working');
    expect(await page.getAttribute('header', 'data-state')).toBe('permission');
    expect(await page.locator('.row').first().innerText()).toMatch(/needs approval[^]*\$ git push/);

    const five_hour = { used_percentage: 74, resets_at: world.now / 1000 + 3600 };
    world.input = JSON.stringify({ session_id: shop.id, rate_limits: { five_hour } });
    await world.cli('statusline', '--tee');
    shop.work();
    await lists('blog', 'api', 'shop');
    expect(await page.getAttribute('header', 'data-state')).toBe('ready');
    expect(await page.locator('.meters li:has(.amber)').innerText()).toContain('74% Claude 5h');
    expect(requests).toEqual([`${server.url}/`, `${server.url}/events`]);
  });

  it('shows hostile text as text, within the window', async () => {
    const { server, page, named } = await openBoard();
    const markup = `</script><img src=x onerror="document.title='broken'"><b>&amp;`;
    named('<i>')
      .work(markup)
      .ask(`\u202e${'W'.repeat(400)}`);
    await server.post('/v1/report', {
      source: '<u>',
      session_id: '\n\ndata: x',
      label: '<svg onload=1>',
      host: '<a>'.repeat(30),
    });
    await eventually(async () => expect(await page.locator('.row').count()).toBe(5));
    expect(await page.locator('.notes').allTextContents()).toContainEqual(
      expect.stringContaining('❯ </script><img src=x'),
    );
    expect(await page.locator('.board :is(img, b, i, u, a, script)').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(380);
  });

  it('goes to a session on a click, and says by name when it cannot', async () => {
    const { page, row, commands, blog } = await openBoard();
    await row('blog').click();
    await eventually(async () => expect(commands()).toEqual([['focus', await blog.key()]]));
    await eventually(async () =>
      expect(await page.getByRole('status').innerText()).toMatch(/^blog: [A-Z].*\.$/),
    );
  });

  it('can be used with the keyboard alone, whose focus survives every change', async () => {
    const { world, page, lists, press, commands, shop, api } = await openBoard();
    const focused = () => page.locator('.row:focus-within .place').textContent();
    await press('ArrowDown', 's');
    await lists('blog', 'api', 'shop');
    expect(await focused()).toBe('shop');
    await press('s');
    await lists('shop', 'blog', 'api');

    await press('ArrowDown', 'r');
    await page.keyboard.type('--drafts');
    api.fail();
    await lists('shop', 'api', 'blog');
    await press('Enter');
    await lists('shop', 'api', '--drafts');
    await press('ArrowUp', 'e');
    await eventually(async () => expect(await world.states()).toEqual(['permission', 'ready', 'ready']));

    await press('Home', 'd');
    await lists('--drafts', 'api');
    await press('ArrowDown');
    expect(await focused()).toBe('--drafts');
    await press('z');
    await lists('shop', '--drafts', 'api');
    await press('Home', 'Enter');
    await eventually(async () => expect(commands().at(-1)).toEqual(['focus', await shop.key()]));
  });

  it('follows the system into the dark, and remembers compact mode and a choice of light', async () => {
    const { page, lists, press } = await openBoard({ colorScheme: 'dark' });
    const paper = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await paper()).toBe('rgb(24, 25, 28)');
    await press('c', 't');
    await page.reload();
    await lists('shop', 'blog', 'api');
    expect(await paper()).toBe('rgb(251, 251, 250)');
    expect(await page.locator('.notes > :visible').allTextContents()).toEqual([
      expect.stringContaining('git push'),
    ]);
  });

  it('says when the connection is lost, and recovers by itself', async () => {
    const { world, server, page, lists, api } = await openBoard();
    await server.stop();
    await eventually(async () =>
      expect(await page.getByRole('alert').innerText()).toContain('Connection lost'),
    );
    expect(await page.getAttribute('header', 'data-state')).toBe('none');
    api.kill();
    await startServe(world, server.port);
    await lists('shop', 'blog');
    expect(await page.locator('.lost').isVisible()).toBe(false);
  });

  it('keeps a name that is being typed when its row changes group', async () => {
    const { page, lists, press, api } = await openBoard();
    await press('k', 'r');
    await page.keyboard.type('pay');
    api.fail();
    await lists('shop', 'api', 'blog');
    await page.keyboard.type('ments', { delay: 20 });
    await press('Enter');
    await lists('shop', 'payments', 'blog');
  });

  describe('when the selected row goes', () => {
    const selected = (page) => page.locator('.row:focus-within').count();

    it('selects nothing, so that a second d dismisses nothing', async () => {
      const { page, lists, press, commands } = await openBoard();
      await press('j', 'd');
      await lists('blog', 'api');
      await press('d', 's', 'u', 'Enter');
      expect(await selected(page)).toBe(0);
      await press('z');
      await lists('shop', 'blog', 'api');
      expect(commands().map(([verb]) => verb)).toEqual(['dismiss', 'restore']);
    });

    it.each(['ends', 'folds away', 'ends before r'])('drops the rest of its name if it %s', async (how) => {
      const { world, server, page, press, commands, blog } = await openBoard();
      // An unseen result never folds away.
      await world.cli('read', await blog.key());
      await press('j', 'j', ...(how === 'ends before r' ? [] : ['r', 'a']));
      if (how === 'folds away') server.pass(48 * HOUR);
      else blog.kill();
      await eventually(async () =>
        expect(await page.locator(LIVE_ROWS).locator('.place:visible').count()).toBe(2),
      );

      await page.keyboard.type('rename jsd zone ctp');
      expect(await page.locator('.messages').innerText()).toContain('no longer shown');
      await press('Enter');
      expect([await selected(page), await page.locator('.messages').innerText()]).toEqual([0, '']);
      await press('Home', 's');
      await eventually(() => expect(commands().map(([verb]) => verb)).toEqual(['snooze']));
    });

    it('does the same in the window on top', async () => {
      const { page, context, press, commands, shop } = await openBoard();
      const [floating] = await Promise.all([context.waitForEvent('page'), press('j', 'p')]);
      await eventually(async () => expect(await selected(floating)).toBe(1));
      await floating.keyboard.type('rab');
      shop.kill();
      await eventually(async () => expect(await floating.locator(LIVE_ROWS).count()).toBe(2));

      await floating.keyboard.type('jsdn');
      await page.keyboard.type('jsdn');

      expect([await selected(floating), commands()]).toEqual([0, []]);
    });
  });

  describe('under the pointer', () => {
    const centreOf = async (page, name) => {
      const { x, y, width, height } = await page
        .locator(LIVE_ROWS)
        .locator('.place', { hasText: name })
        .boundingBox();
      return [x + width / 4, y + height / 2];
    };

    it('rows hold still and stay up to date, until it leaves', async () => {
      const { page, lists, named, commands, shop, blog, api } = await openBoard();
      const point = await centreOf(page, 'api');
      await page.mouse.move(...point);
      shop.kill();
      blog.work().ask(`echo ${'long '.repeat(40)}`);
      named('docs').work().ask();
      await lists('shop', 'blog', 'api', 'docs');
      await eventually(async () =>
        expect(await page.locator('.row[inert] .place').allTextContents()).toEqual(['shop']),
      );
      expect(await page.locator('.cut').innerText()).toMatch(/blog[^]*needs approval/);
      expect(await centreOf(page, 'api')).toEqual(point);

      await page.mouse.click(...(await centreOf(page, 'shop')));
      await page.mouse.click(...point);
      await eventually(async () => expect(commands()).toEqual([['focus', await api.key()]]));
      await eventually(async () => expect(await page.getByRole('status').innerText()).not.toBe(''));
      expect(await centreOf(page, 'api')).toEqual(point);

      await page.mouse.move(0, 0);
      await lists('blog', 'docs', 'api');
      expect(await page.locator('.cut').count()).toBe(0);
    });

    it.each(['mouse', 'touch'])('a click by %s just after rows have moved does nothing', async (device) => {
      const { page, lists, commands, shop, blog } = await openBoard({ hasTouch: device === 'touch' });
      const point = await centreOf(page, 'shop');
      const click = () => (device === 'touch' ? page.touchscreen.tap(...point) : page.mouse.click(...point));
      await page.evaluate('performance.now = () => 1e6');
      shop.kill();
      await lists('blog', 'api');

      await click();
      expect(await page.getByRole('status').innerText()).toContain('just moved');
      expect(await page.locator('.row:focus-within').count()).toBe(0);

      await page.evaluate('performance.now = () => 1e6 + 1000');
      await click();
      await eventually(async () => expect(commands()).toEqual([['focus', await blog.key()]]));
    });
  });

  it('holds no connection in a background tab, and keeps its title fresh', async () => {
    const { server, page, requests, api } = await openBoard();
    await page.evaluate(`Object.defineProperty(document, 'hidden', { value: true })`);
    const closed = page.waitForEvent('requestfailed');
    server.pass(0);
    await closed;
    api.finish();
    await eventually(async () => expect(await page.title()).toBe('1 needs you · 2 ready'));
    expect(requests.length).toBeGreaterThan(2);
  });

  it('pops out into a window that stays live, and comes back', async () => {
    const { page, lists, press, api } = await openBoard();
    const inWindow = (code) => page.evaluate(`documentPictureInPicture.window?.${code}`);
    await press('p');
    await eventually(async () => expect(await inWindow(`document.querySelectorAll('.row').length`)).toBe(3));
    expect(await inWindow(`document.adoptedStyleSheets.length`)).toBe(1);
    expect(await page.innerText('body')).toContain('Keep this tab open');
    api.finish();
    await eventually(async () =>
      expect(await inWindow(`document.querySelector('h1').textContent`)).toContain('2\u00a0ready'),
    );
    await inWindow('close()');
    await lists('shop', 'blog', 'api');
  });

  it('is view-only on another device', async () => {
    const { world, server, page, press, requests, row } = await openBoard(PHONE);
    await row('shop').tap();
    await press('Escape', 'd', 'n');
    expect([await page.locator('.actions button').count(), await page.innerText('.badge')]).toEqual([
      0,
      'View only',
    ]);
    expect(requests.filter((url) => url.includes('actions'))).toEqual([]);

    await server.stop();
    configure(world, { BUSYBAR_HUB_TOKEN: 'another-token' });
    await startServe(world, server.port);
    await eventually(async () =>
      expect(await page.getByRole('alert').innerText()).toContain('no longer works'),
    );
    expect((await page.reload()).status()).toBe(401);
    expect(await page.getByRole('paragraph').innerText()).toMatch(/^This link no longer works.*open --phone/);
  });

  it('is closed to another site in the same browser', async () => {
    const { world, server, context, commands } = await openBoard();
    const site = http.createServer((_, reply) => reply.end('<p>another site')).listen(0, '127.0.0.1');
    onTestFinished(() => void site.close().closeAllConnections());
    await once(site, 'listening');
    const page = await context.newPage();
    await page.goto(`http://other.test:${site.address().port}/`);
    const read = await page.evaluate(async (url) => {
      const post = (route, body) =>
        fetch(url + route, { method: 'POST', mode: 'no-cors', body: JSON.stringify(body) });
      await Promise.allSettled([
        post('/actions', { verb: 'next' }),
        post('/state', {}),
        post('/shutdown', {}),
      ]);
      return fetch(`${url}/status`).then(
        () => 'read',
        () => 'refused',
      );
    }, server.url);
    expect([read, commands(), (await world.sessions()).length]).toEqual(['refused', [], 3]);
    expect((await page.goto(`http://other.test:${server.port}/`)).status()).toBe(403);
  });
});
