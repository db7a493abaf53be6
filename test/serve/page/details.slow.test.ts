import { describe, expect, it } from 'vitest';
import { eventually } from '../../support/serving.ts';
import { openBoard, PHONE, shows, useBrowser } from './open-board.ts';

useBrowser();

const linesIn = (page) => page.locator('.details[open] .lines > *');
const remarkIn = (page) => page.locator('.details[open] .remark');
const request = (session, tool_name, tool_input) =>
  session
    .work()
    .hook('PermissionRequest', { tool_name, tool_input })
    .register('waiting', {
      waitingFor: tool_name === 'AskUserQuestion' ? 'input needed' : 'permission prompt',
    });
const finishWith = (session, last_assistant_message) =>
  session.work().hook('Stop', { last_assistant_message }).register('idle');

describe('what a session said', () => {
  it('is on its row, where a question says so, and whole after a click', async () => {
    const { page, row, commands, blog, api } = await openBoard();
    finishWith(api, 'All **42** tests pass.');
    finishWith(blog, 'There are two ways.\n\nWhich one do you want?');

    await shows(row('api').locator('[data-sign="»"]'), ['» All 42 tests pass.']);
    await shows(row('blog').locator('[data-sign="?"]'), ['? Which one do you want?']);
    await shows(page.locator('.row.asks-you .status'), [expect.stringMatching(/^asks you/)]);

    await row('blog').getByRole('button', { name: 'Details' }).click();
    await shows(linesIn(page), ['There are two ways.', '', 'Which one do you want?']);
    expect(commands()).toEqual([]);
  });
});

describe('what a session wants', () => {
  it('is fetched by Space, and no key reaches the rows until the panel is closed', async () => {
    const { page, row, press, commands, requests, shop } = await openBoard();
    const lines = ['cd api', `  make ${'target '.repeat(100)}`, 'git push --force'];
    request(shop, 'Bash', { command: lines.join('\n'), description: 'Ship it' });
    await shows(row('shop').locator('.notes > *'), [
      '❯ fix the tests',
      expect.stringMatching(/^\$ cd api ↵ .*….* git push --force$/),
      '# Ship it',
    ]);
    expect(requests.filter((url) => url.includes('full-text'))).toEqual([]);

    await press('j', 'Space');
    await shows(linesIn(page), ['Ship it', ...lines]);
    expect(await page.locator('.lines').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

    await press('d', 'n', 'Enter', 'Space', 's');
    await eventually(async () => expect(commands()).toEqual([['snooze', await shop.key()]]));
  });

  it("is one tap away with a phone's key, where an edit is a coloured diff", async () => {
    const { world, page, row, shop } = await openBoard(PHONE);
    const colourOf = (text) =>
      page.getByText(text, { exact: true }).evaluate((line) => getComputedStyle(line).color);
    request(shop, 'Edit', { file_path: `${world.home}/shop/a.ts`, old_string: 'one', new_string: 'two' });
    await shows(row('shop').locator('[data-sign="$"]'), ['$ Edit a.ts · +1 −1']);

    await row('shop').tap();
    expect([await colourOf('-one'), await colourOf('+two')]).toEqual(['rgb(156, 20, 12)', 'rgb(11, 90, 37)']);

    await page.touchscreen.tap(200, 800);
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  it('includes each question with its options', async () => {
    const { page, row, press, shop } = await openBoard();
    const options = [{ label: 'Paper', description: 'Light' }, { label: 'Night' }];
    request(shop, 'AskUserQuestion', { questions: [{ question: 'Theme?', options }, { question: 'Name?' }] });
    await shows(row('shop').locator('[data-sign="?"]'), ['? Theme? [Paper / Night]', '? Name?']);

    await press('j', 'Space');

    await shows(page.locator('.lines'), [expect.stringMatching(/Theme\?.*Paper.*Light.*Night.*Name\?/)]);
  });

  it('says that it is cut, without any scrolling', async () => {
    const { page, row, press, shop } = await openBoard();
    shop.work().ask('echo a line\n'.repeat(2000));
    await row('shop').getByText('echo a line').waitFor();

    await press('j', 'Space');

    const { y, height } = await page.getByText('This text is cut').boundingBox();
    expect(y + height).toBeLessThan(page.viewportSize().height);
  });

  it('stays text, in the order in which it would run', async () => {
    // The window is wide enough for the command to stay on one line in any font.
    const { page, row, press, shop } = await openBoard({ viewport: { width: 900, height: 520 } });
    const markup = '</script><img src=x><b>&amp;';
    shop.work().ask(`${markup}\n\u202ecp אב גד`);
    await row('shop').getByText('img').waitFor();

    await press('j', 'Space');

    await shows(linesIn(page), [markup, '\ufffdcp אב גד']);
    expect(await page.locator('.board :is(img, b, script)').count()).toBe(0);
    for (const part of [page.locator('.lines'), row('shop')]) {
      const [source, target] = await Promise.all(
        ['אב', 'גד'].map((word) => part.getByText(word).boundingBox()),
      );
      expect(source.x).toBeLessThan(target.x);
    }
  });

  it('is hidden by HIDE_DETAILS, in an open panel too', async () => {
    const { world, server, page, press } = await openBoard();
    await press('j', 'Space');
    await shows(linesIn(page), ['git push']);

    await world.cli('config', 'set', 'HIDE_DETAILS', '1');
    server.pass(0);
    await shows(linesIn(page), []);
    await press('Escape', 'Space');

    expect(await page.getByRole('status').innerText()).toMatch(/^shop: Details are hidden/);
    expect(await page.locator('.board').evaluate((board) => board.outerHTML)).not.toContain('git push');
    expect(await page.getByRole('button', { name: 'Details' }).count()).toBe(0);
  });
});

describe('an open panel', () => {
  it('drops a request that is decided, and says when another takes its place', async () => {
    const { page, press, shop } = await openBoard();
    await press('j', 'Space');
    await shows(linesIn(page), ['git push']);

    shop.work();
    await shows(remarkIn(page), [expect.stringContaining('no longer current')]);
    expect(await linesIn(page).count()).toBe(0);

    shop.ask('rm -rf build');
    await shows(linesIn(page), ['rm -rf build']);
    await shows(remarkIn(page), [expect.stringContaining('its new text')]);

    shop.kill();
    await shows(linesIn(page), []);
    await shows(page.locator('.details[open] .panel-heading'), ['shop']);
  });

  it('does not show an answer that comes after its request was replaced', async () => {
    const { page, press, shop } = await openBoard();
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route('**/full-text?*', async (route) => hold([route, await route.fetch()]), { times: 1 });
    await press('j', 'Space');
    const [route, response] = await held;
    shop.work().ask('rm -rf build');
    await shows(linesIn(page), ['rm -rf build']);

    await Promise.all([page.waitForEvent('requestfinished'), route.fulfill({ response })]);

    expect(await linesIn(page).allTextContents()).toEqual(['rm -rf build']);
  });

  it('says when the text cannot be loaded, and tries again', async () => {
    const { page, press } = await openBoard();
    await page.route('**/full-text?*', (route) => route.abort());
    await press('j', 'Space');
    await shows(remarkIn(page), [expect.stringContaining('could not be loaded')]);

    await page.unrouteAll();

    await shows(linesIn(page), ['git push']);
    await shows(remarkIn(page), ['']);
  });
});
