import { describe, expect, it } from 'vitest';
import { ensurePageSecret } from '../../../core/store/page-secret.ts';
import { answeringWorld, DATABASE, openDialog, PARTS, RULE } from '../../support/answering.ts';
import { eventually } from '../../support/serving.ts';
import { openBoard, PHONE, shows, useBrowser } from './open-board.ts';

useBrowser();

/** The details of a new request of `api`. */
async function openRequest(request = [], options = {}) {
  const world = answeringWorld();
  const board = await openBoard({ world, path: `/#secret=${ensurePageSecret(world.paths)}`, ...options });
  const { page, row, api } = board;
  const dialog = await openDialog(world, api, ...request);
  await shows(row('api').locator('.status'), [expect.stringMatching(/^(needs|has)/)]);
  await row('api').getByRole('button', { name: 'Details' }).click();
  await page.locator('.lines > *').first().waitFor();
  const button = (name) => page.getByRole('dialog').getByRole('button', { name, exact: true });
  return { ...board, dialog, button, outcome: page.locator('.outcome') };
}

describe('answering on the page', () => {
  it('shows the rule, and keeps the secret through a reload but out of the address', async () => {
    const { page, row, server, dialog, button, outcome } = await openRequest([
      'Bash',
      { command: 'npm publish' },
      { payload: { permission_suggestions: [RULE] } },
    ]);
    expect(page.url()).toBe(`${server.url}/`);
    await page.reload();
    await row('api').getByRole('button', { name: 'Details' }).click();
    await shows(page.locator('.lines > .code'), ['npm publish', 'Bash(npm publish)']);

    await button('Always allow').click();

    await shows(outcome, ['api: Allowed, and the new permission is set.']);
    expect(dialog.decisions).toEqual([{ behavior: 'allow', updatedPermissions: [RULE] }]);
  });

  it('offers the next request, which a repeated key does not answer', async () => {
    const { world, page, press, blog, button } = await openRequest();
    const next = await openDialog(world, blog.work(), 'Bash', { command: 'rm -rf data' });

    await press('y');
    await button('Answer this request').waitFor();
    await shows(page.locator('.lines > *'), ['rm -rf data']);
    await press('y', 'Enter', 'x', 'ArrowRight', 'w');
    await page.keyboard.type('a way? ');
    await press('Enter');

    await eventually(() => expect(next.decisions).toEqual([{ behavior: 'deny', message: 'a way?' }]));
  });

  it('holds back the answers to a request that has replaced the open one', async () => {
    const { world, api, dialog, button } = await openRequest();

    dialog.approveInTerminal();
    await openDialog(world, api, 'Bash', { command: 'rm -rf data' });

    await button('Answer this request').waitFor();
    expect(await button('Allow').isDisabled()).toBe(true);
  });

  it('drops the rest of a reason whose request is replaced, and runs none of it as keys', async () => {
    const { world, page, press, api, dialog, button, commands } = await openRequest();
    await press('w');
    await page.keyboard.type('No, ');
    dialog.approveInTerminal();
    const later = await openDialog(world, api, 'Bash', { command: 'rm -rf data' });
    await button('Answer this request').waitFor();

    await page.keyboard.type('run that any way', { delay: 60 });

    await shows(page.locator('.details[open] > .warning'), [expect.stringContaining('dropped')]);
    await press('Escape');
    expect([later.decisions, commands(), await button('Allow').isDisabled()]).toEqual([[], [], true]);
  });

  it('closes only the field for a reason on Esc', async () => {
    const { press, outcome } = await openRequest();

    await press('w', 'n', 'Escape', 'y');

    await shows(outcome, ['api: Allowed.']);
  });

  it('allows a long request only once its end has been in view', async () => {
    const { press, dialog, button } = await openRequest(['Bash', { command: 'ls\n'.repeat(80) }]);
    expect([await button('Allow').isDisabled(), await button('Deny').isDisabled()]).toEqual([true, false]);

    await press('y', 'End');
    await eventually(async () => expect(await button('Allow').isDisabled()).toBe(false));

    expect(dialog.decisions).toEqual([]);
  });

  it('answers several questions', async () => {
    const { page, dialog, button, outcome } = await openRequest([
      'AskUserQuestion',
      { questions: [DATABASE, PARTS] },
    ]);

    await page.getByLabel('SQLite').check();
    await page.getByLabel('Your own words…').first().fill('<b>DuckDB</b>');
    expect(await button('Answer').isDisabled()).toBe(true);
    for (const label of ['API', 'CLI']) await page.getByLabel(label, { exact: true }).check();
    await button('Answer').click();

    await shows(outcome, ['api: Answered: <b>DuckDB</b>; API, CLI']);
    expect(dialog.isOpen).toBe(false);
  });

  it('says that a deny came too late', async () => {
    const { press, dialog, outcome } = await openRequest();
    dialog.beforeDecision = dialog.approveInTerminal;

    await press('x');

    await shows(outcome, [
      'api: That request was already answered in the terminal. This deny had no effect.',
    ]);
  });

  it('only leads to the terminal without the secret', async () => {
    const { page, press, api, commands } = await openRequest([], { path: '/' });
    await shows(page.locator('.answers > *'), [
      'Answer in its terminal⏎',
      expect.stringContaining('claudebar open'),
    ]);

    await press('y', 'Enter');

    await eventually(async () => expect(commands()).toEqual([['focus', await api.key()]]));
  });

  it('offers nothing on a phone', async () => {
    const { page } = await openRequest([], PHONE);

    expect(await page.locator('.answers > *').count()).toBe(0);
  });
});
