import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { viewerKeyFor } from '../../../serve/http/access.ts';
import { askingWorld } from '../../support/answering.ts';
import { read } from '../../support/files.ts';
import { TOKEN } from '../../support/hub.ts';
import { configure, startServe } from '../../support/serving.ts';

async function openedPage() {
  const { world, dialog } = await askingWorld();
  configure(world, { BUSYBAR_HUB_TOKEN: TOKEN });
  const server = await startServe(world);
  world.programs['xdg-open'] = () => '';
  const open = () => world.cli('open', '--port', `${server.port}`);
  const { out } = await open();
  const opened = world.commands.at(-1)[1];
  const secret = /#secret=([\w-]+)/.exec(read(fileURLToPath(opened)))[1];
  const post = (headers, route = '/answers', body = { request: dialog.id, answer: { verb: 'allow' } }) =>
    server.post(route, body, { Origin: server.url, ...headers });
  return { world, dialog, server, open, out, opened, secret, post };
}

describe('answering from the page', () => {
  it('takes the secret that open hands over in a private file, and nowhere else', async () => {
    const { world, dialog, server, out, opened, secret, post } = await openedPage();

    expect(opened + out + (await server.get('/')).text).not.toContain(secret);
    for (const file of [world.paths.pageOpener, world.paths.pageSecret])
      expect(fs.statSync(file).mode & 0o777).toBe(0o600);
    expect((await post({ 'X-Claudebar-Secret': secret })).json).toEqual({ ok: true, message: 'Allowed.' });
    expect(dialog.decisions).toEqual([{ behavior: 'allow' }]);
    expect(world.answerLog()).toMatchObject([{ surface: 'page' }]);
  });

  it('is refused to every other caller', async () => {
    const { dialog, secret, post } = await openedPage();
    const proxied = { 'X-Forwarded-For': '192.0.2.7', 'X-Claudebar-Secret': secret };

    const replies = await Promise.all([
      post({}),
      post({ 'X-Claudebar-Secret': '' }),
      post({ 'X-Claudebar-Secret': TOKEN, Authorization: `Bearer ${TOKEN}` }),
      post({ 'X-Claudebar-Secret': viewerKeyFor(TOKEN) }),
      post({ 'X-Claudebar-Secret': secret, Origin: 'http://example.com' }),
      post({ ...proxied, Authorization: `Bearer ${TOKEN}` }),
      post(proxied, `/answers?key=${viewerKeyFor(TOKEN)}`),
    ]);

    expect(replies.map(({ status }) => status)).toEqual(Array(7).fill(403));
    expect((await post({}, '/actions', { verb: 'answer', key: dialog.id, name: 'allow' })).status).toBe(400);
    expect(dialog.decisions).toEqual([]);
  });

  it('gives no secret to an agent that runs open', async () => {
    const { world, server, open } = await openedPage();
    world.spawn({ pid: process.pid, name: 'node', parent: world.spawn() });

    await open();

    expect(world.commands.at(-1)).toEqual(['xdg-open', `${server.url}/`]);
  });

  it('works even if an agent started serve', async () => {
    const { world, secret, post } = await openedPage();
    world.spawn({ pid: process.pid, name: 'node', parent: world.spawn() });

    expect((await post({ 'X-Claudebar-Secret': secret })).json.ok).toBe(true);
  });

  it('ends with install --no-answers', async () => {
    const { world, secret, post } = await openedPage();

    await world.cli('install', '--no-deps', '--no-answers');
    await world.cli('install', '--no-deps', '--answers');

    expect((await post({ 'X-Claudebar-Secret': secret })).status).toBe(403);
  });
});
