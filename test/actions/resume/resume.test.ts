import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { onKey } from '../../../cli/watch/keys.ts';
import { rowOrder } from '../../../cli/watch/selection.ts';
import { refresh } from '../../../plugin/refresh.ts';
import { awayWorld } from '../../support/away.ts';
import { write } from '../../support/files.ts';
import { startServe } from '../../support/serving.ts';
import { MINUTE } from '../../support/world.ts';

/** A Linux desktop with xterm, on which `shop` and `blog` were open. */
async function afterReboot() {
  const world = awayWorld({ env: { DISPLAY: ':9' } });
  world.programs.xterm = () => '';
  const [shop, blog] = [world.named('shop'), world.named('blog')];
  const key = await shop.key();
  for (const session of [shop, blog]) session.kill();
  const opened = () =>
    world.ran
      .filter(({ argv }) => argv[0] === 'xterm')
      .map(({ cwd }) => cwd.slice(world.home.length + 1))
      .sort();
  return { world, shop, blog, key, opened };
}

async function commandFor(world, session) {
  await world.board();
  session.kill();
  return (await world.cli('resume', '--all', '--dry-run')).out.replaceAll(world.home, '~').trim();
}

it('opens one session in its folder, from a login shell', async () => {
  const { world, shop } = await afterReboot();

  expect(await world.cli('resume', 'title', 'of', 'shop')).toEqual({
    code: 0,
    out: 'Resumed 1 session.\n',
    err: '',
  });

  expect(world.ran.find(({ argv }) => argv[0] === 'xterm')).toMatchObject({
    cwd: `${world.home}/shop`,
    argv: [
      'xterm',
      '-e',
      '/bin/bash',
      '-l',
      '-i',
      '-c',
      expect.stringContaining(` claude --resume ${shop.id}; `),
    ],
  });
  expect(await world.ended()).toEqual(['blog was open']);
});

it('opens with --all those that were open, and no recent one', async () => {
  const { world, opened } = await afterReboot();
  world.named('api').hook('SessionEnd').kill();

  expect((await world.cli('resume', '--all')).out).toBe('Resumed 2 sessions.\n');

  expect(opened()).toEqual(['blog', 'shop']);
  expect((await world.cli('resume', 'api')).code).toBe(0);
});

it('lists them with no argument, opens nothing with --dry-run, and forgets with --forget', async () => {
  const { world, opened } = await afterReboot();

  expect((await world.cli('resume')).out).toMatch(/^Were open\n↺ /);
  expect((await world.cli('resume', '--all', '--dry-run')).out.match(/claude --resume/g)).toHaveLength(2);
  expect((await world.cli('resume', 'shop', '--forget')).out).toMatch(/^Forgot 1 session/);
  expect(await world.ended()).toEqual(['blog was open']);
  await world.cli('resume', '--all', '--forget');

  expect(await world.ended()).toEqual([]);
  expect(opened()).toEqual([]);
});

describe('never opens a conversation twice', () => {
  it('on a double click', async () => {
    const { world, key, opened } = await afterReboot();

    const results = await Promise.all([world.cli('resume', key), world.cli('resume', key)]);

    expect(results.map(({ code }) => code).sort()).toEqual([0, 1]);
    expect(opened()).toEqual(['shop']);
  });

  it.each([
    ['the user has resumed it', (world, id) => world.claude({ id }).register('idle')],
    ['a script has', (world, id) => world.claude({ id }).register('busy', { entrypoint: 'sdk-cli' })],
    [
      'only its arguments tell',
      (world, id) => world.spawn({ hasTerminal: true, argv: ['claude', '--resume', id] }),
    ],
    [
      'only the arguments of its interpreter tell',
      (world, id) =>
        world.spawn({ name: 'node', hasTerminal: true, argv: ['node', '/bin/claude', '-r', id] }),
    ],
  ])('when %s', async (_, open) => {
    const { world, shop, key, opened } = await afterReboot();
    await world.board();

    open(world, shop.id);
    world.pass(MINUTE);

    expect(await world.cli('resume', key)).toMatchObject({
      code: 1,
      err: expect.stringContaining('open already'),
    });
    await world.cli('resume', '--all');
    expect(opened()).toEqual(['blog']);
  });

  it("when only Codex's own file tells that its list was used", async () => {
    const world = awayWorld();
    const [chosen, other] = [world.other('codex', 'shop'), world.other('codex', 'blog')];
    await world.board();
    [chosen, other].forEach((session) => session.kill());
    world.pass(MINUTE);

    world.spawn({ name: 'codex', hasTerminal: true, argv: ['codex', 'resume'] });
    world.pass(MINUTE);
    const trace = write(`${world.home}/.codex/tui-thread-reference-capabilities/${chosen.id}`, '');
    fs.utimesSync(trace, world.now / 1000, world.now / 1000);

    expect(await world.ended()).toEqual(['blog was open']);
  });

  it('when its terminal was too slow to say that it has opened', async () => {
    const { world, key, opened } = await afterReboot();
    world.programs.xterm = () => (world.pass(MINUTE), '');

    expect((await world.cli('resume', key)).err).toContain('did not answer in time');
    expect((await world.cli('resume', key)).err).toContain('resumed in the last 30 seconds');

    expect(opened()).toEqual(['shop']);
  });

  it('but offers one that its process has left with /clear, though its id is still in the arguments', async () => {
    const world = awayWorld();
    const id = crypto.randomUUID();
    const pid = world.spawn({ hasTerminal: true, argv: ['claude', '--resume', id] });
    world.pass(MINUTE);
    const session = world.named('shop', { pid, id }).finish();
    await world.board();

    session.hook('SessionEnd', { reason: 'clear' }).register('idle', { sessionId: crypto.randomUUID() });

    expect(await world.ended()).toEqual(['shop recent']);
  });

  it('but offers it again if its agent never came up', async () => {
    const { world } = await afterReboot();
    await world.cli('resume', '--all');

    world.pass(MINUTE);

    expect(await world.ended()).toHaveLength(2);
  });
});

it.each([
  ['folder', (world) => `${world.home}/shop`],
  ['transcript', (_, shop) => shop.transcript],
])('says that a %s is gone, and opens the others', async (what, fileOf) => {
  const { world, shop, opened } = await afterReboot();
  fs.rmSync(fileOf(world, shop), { recursive: true });

  const { code, out, err } = await world.cli('resume', '--all');

  expect([code, out]).toEqual([1, 'Resumed 1 session.\n']);
  expect(err).toMatch(new RegExp(`^claudebar: shop .* cannot be resumed: its ${what} ~/.* is gone`));
  expect(opened()).toEqual(['blog']);
});

it('gives each refusal a line of its own', async () => {
  const { world, shop, blog } = await afterReboot();
  for (const { transcript } of [shop, blog]) fs.rmSync(transcript);

  for (const flags of [[], ['--dry-run']])
    expect((await world.cli('resume', '--all', ...flags)).err).toMatch(
      /^(?:claudebar: .* is gone; .*\n){2}$/,
    );
});

it('points to resume when another command names a session that has ended', async () => {
  const { world } = await afterReboot();

  expect((await world.cli('focus', 'shop')).err).toContain('claudebar resume opens it');
});

it('gives the command when no terminal can be opened', async () => {
  const { world } = await afterReboot();
  delete world.programs.xterm;

  expect(await world.cli('resume', 'shop')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/run "cd .*claude --resume/),
  });
  expect(await world.ended()).toHaveLength(2);
});

describe('the command', () => {
  it('has the config directory, and none of the earlier flags', async () => {
    const world = awayWorld();
    const pid = world.spawn({ argv: ['claude', '--dangerously-skip-permissions'] });
    const session = world.named("it's $(here)", { pid, id: 'one', configDir: `${world.home}/.claude-work` });

    expect(await commandFor(world, session)).toBe(
      String.raw`cd '~/it'\''s $(here)' && env 'CLAUDE_CONFIG_DIR=~/.claude-work' claude --resume one`,
    );
  });

  it('unsets a variable that the session did not have, and runs where the conversation began', async () => {
    const world = awayWorld();
    const session = world.named('shop', { id: 'one', env: { CLAUDE_CONFIG_DIR: undefined } });
    session.hook('Stop', { cwd: `${world.home}/shop/src/deep` });

    expect(await commandFor(world, session)).toBe(
      'cd ~/shop && env -u CLAUDE_CONFIG_DIR claude --resume one',
    );
  });

  it("is Gemini CLI's own, with its moved home", async () => {
    const world = awayWorld();
    const session = world.other('gemini', 'shop', { env: { GEMINI_CLI_HOME: '/work-account' } });

    expect(await commandFor(world, session)).toBe(
      `cd ~/shop && env 'GEMINI_CLI_HOME=/work-account' gemini --resume ${session.id}`,
    );
  });

  const turn = (approval_policy, type) =>
    `${JSON.stringify({ type: 'turn_context', payload: { approval_policy, sandbox_policy: { type } } })}\n`;
  const YOLO = turn('never', 'danger-full-access');
  const LONG_TURN = `{"type":"response_item","payload":"${'x'.repeat(1000)}"}\n`.repeat(2000);

  it.each([
    ['asks', turn('on-request', 'workspace-write'), '', ''],
    ['ran with --yolo', YOLO, '', ' --ask-for-approval on-request --sandbox workspace-write'],
    [
      'ran with --yolo, against a strict config',
      YOLO,
      'approval_policy = "untrusted"\nsandbox_mode = "read-only"',
      ' --ask-for-approval untrusted --sandbox read-only',
    ],
    [
      'follows a config that skips both',
      YOLO,
      'approval_policy = "never"\nsandbox_mode = "danger-full-access"',
      '',
    ],
    ['never asked, and only read', turn('never', 'read-only'), '', ' --ask-for-approval on-request'],
    ['only read, in a long last turn', turn('untrusted', 'read-only') + LONG_TURN, '', ''],
    [
      'ran a long turn with --yolo',
      YOLO + LONG_TURN,
      '',
      ' --ask-for-approval on-request --sandbox workspace-write',
    ],
    ['was set back to asking', YOLO + turn('on-request', 'read-only'), '', ''],
  ])('restores no skipped permission for a Codex that %s', async (_, transcript, config, flags) => {
    const world = awayWorld();
    write(`${world.home}/.codex/config.toml`, config);
    const session = world.other('codex', 'shop', { transcript });

    expect(await commandFor(world, session)).toBe(
      `cd ~/shop && env -u CODEX_HOME codex resume ${session.id}${flags}`,
    );
  });
});

it.each([
  ['return', ['shop'], []],
  ['d', [], []],
  ['s', [], ['shop was open']],
])('in the live board, %s opens %j and leaves %j', async (name, expected, left) => {
  const { world, opened } = await afterReboot();
  await world.cli('resume', 'blog', '--forget');
  const loaded = await refresh('command', world.system());
  const order = rowOrder(loaded);
  const state = { selected: order[0], position: 0, message: null, input: null };

  await onKey(
    state,
    name.length === 1 ? name : undefined,
    { name },
    { loaded, system: world.system() },
    { order, numbered: [] },
  );

  expect([opened(), await world.ended()]).toEqual([expected, left]);
});

it.each([
  ['resume', ['shop'], ['blog was open']],
  ['forget', [], ['blog was open']],
  ['resume-all', ['blog', 'shop'], []],
  ['forget-all', [], []],
])("takes the page's %s", async (verb, expected, left) => {
  const { world, key, opened } = await afterReboot();
  const server = await startServe(world);

  const { json } = await server.post('/actions', { verb, key: `ended_${key}` }, { Origin: server.url });

  expect([json.ok, opened(), await world.ended()]).toEqual([true, expected, left]);
});
