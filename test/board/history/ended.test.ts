import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { awayWorld } from '../../support/away.ts';
import { write } from '../../support/files.ts';
import { parseSwiftBar } from '../../support/menu-parsers.ts';
import { relayOf } from '../../support/sandbox.ts';
import { configure } from '../../support/serving.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../../support/world.ts';

const DAY = 24 * HOUR;

function clear(session) {
  session.hook('SessionEnd', { reason: 'clear' }).register('idle', { sessionId: crypto.randomUUID() });
}

describe.each([
  ['that the board has seen', (world) => world.board()],
  ['that ran while nothing read the board', () => undefined],
])('a Claude Code session %s', (_, look) => {
  it.each([
    ['is killed', (session) => session.kill(), 'was open'],
    ['loses its terminal', (session) => session.hook('SessionEnd', { reason: 'other' }).kill(), 'was open'],
    ['is quit', (session) => session.hook('SessionEnd', { reason: 'prompt_input_exit' }).kill(), 'recent'],
    ['is cleared', clear, 'recent'],
  ])('and that %s is listed with its last state', async (_, end, heading) => {
    const world = awayWorld();
    const session = world.named('shop');
    await look(world);

    end(session.finish());
    world.pass(3 * DAY);
    // The first hook after a reboot deletes old events.
    if (heading === 'was open') world.claude().hook('SessionStart');

    expect(await world.ended()).toEqual([`shop ${heading}`]);
    expect((await world.board()).ended).toMatchObject([
      { id: session.id, cwd: `${world.home}/shop`, state: 'ready', reason: 'done' },
    ]);
  });
});

it('corrects the heading when the report of a quit arrives after the process has gone', async () => {
  const world = awayWorld();
  const session = world.other('gemini', 'shop');
  await world.board();
  const process = world.processes.get(session.pid);
  session.kill();
  world.pass(100);
  expect(await world.ended()).toEqual(['shop was open']);

  // An event has the time at which its hook started.
  world.pass(-50);
  world.processes.set(session.pid, process);
  session.fire('SessionEnd');
  world.pass(SECOND);

  expect(await world.ended()).toEqual(['shop recent']);
  expect((await world.history()).sessions[0].events).toMatchObject([{ type: 'ended', wasOpen: false }]);
});

it.each([
  [true, 'recent'],
  [false, 'was open'],
])('lists a Gemini CLI session that ends with hasTerminal=%s as %s', async (hasTerminal, heading) => {
  const world = awayWorld();
  const session = world.other('gemini', 'shop', { env: { TERM: 'xterm' }, process: { hasTerminal } });
  await world.board();

  session.fire('SessionEnd', { reason: 'exit' });

  expect(await world.ended()).toEqual([`shop ${heading}`]);
});

it('lists a session as recent whose last hook has outlived it, but still has the terminal', async () => {
  const world = awayWorld();
  const session = world.other('gemini', 'shop', { env: { TERM: 'xterm' }, process: { hasTerminal: true } });
  await world.board();
  const agent = world.processes.get(session.pid);
  world.processes.set(process.pid, { ...agent, pid: process.pid });
  world.processes.set(session.pid, { ...agent, name: 'init', hasTerminal: false });

  session.fire('SessionEnd', { reason: 'exit' });

  expect(await world.ended()).toEqual(['shop recent']);
});

it.each([
  ['outlives it', 'recent', false],
  ['goes with it', 'was open', true],
])("lists a session of Codex's daemon whose client's shell %s as %s", async (_, heading, isClosed) => {
  const world = awayWorld();
  const shell = world.spawn({ name: 'bash', hasTerminal: true });
  const client = world.spawn({
    name: 'codex',
    parent: shell,
    hasTerminal: true,
    surroundings: { cwd: `${world.home}/shop` },
  });
  const session = world.other('codex', 'shop', { process: { argv: ['codex', 'app-server'] } });
  await world.watchFor(MINUTE);

  world.processes.delete(client);
  if (isClosed) world.processes.delete(shell);
  await world.watchFor(MINUTE);
  world.processes.delete(shell);
  session.fire('SessionEnd', { reason: 'other' });

  expect(await world.ended()).toEqual([`shop ${heading}`]);
});

it('lists no session that has no conversation of the user to go back to', async () => {
  const world = awayWorld({ env: { SHOW_UNATTENDED: '1' } });
  const sandbox = createWorld();
  sandbox.claude().work();
  await relayOf(sandbox, world)();
  await world.cli('report', 'working', '-s', 'job');
  const sessions = [
    world.claude().hook('SessionStart').register('idle'),
    world.claude({ env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } }).hook('UserPromptSubmit', { prompt: 'go' }),
    world.named('shop', { id: '--dangerously-skip-permissions' }),
  ];
  expect(await world.sessions()).toHaveLength(5);

  sessions.forEach((session) => session.kill());
  world.pass(2 * DAY);

  expect(await world.board()).toMatchObject({ sessions: [], ended: [] });
});

it('does not take a session for ended because only another caller can see it', async () => {
  const world = awayWorld();
  world.env.CLAUDE_CONFIG_DIR = `${world.home}/.claude-work`;
  const session = world.claude({ configDir: world.env.CLAUDE_CONFIG_DIR }).register('busy');
  await world.board();

  delete world.env.CLAUDE_CONFIG_DIR;

  expect(await world.board()).toMatchObject({ sessions: [], ended: [] });
  session.kill();
  expect(await world.ended()).toEqual(['project was open']);
});

it('lists what was open for a week from when that was noticed, and the recent ones for BOARD_HISTORY_DAYS', async () => {
  const world = awayWorld();
  const [killed, quit] = [world.named('shop'), world.named('blog')];
  await world.board();
  killed.kill();
  quit.hook('SessionEnd').kill();
  const listings = [];

  for (const days of [30, 6, 2, 7]) {
    world.pass(days * DAY);
    listings.push(await world.ended());
  }

  const both = ['shop was open', 'blog recent'];
  expect(listings).toEqual([both, both, ['blog recent'], []]);
});

it('still lists what was open with BOARD_HISTORY_DAYS=0, and nothing else', async () => {
  const world = awayWorld();
  configure(world, { BOARD_HISTORY_DAYS: 0 });
  const [killed, quit] = [world.named('shop'), world.named('blog')];
  await world.board();

  killed.kill();
  quit.hook('SessionEnd').kill();

  expect(await world.ended()).toEqual(['shop was open']);
  expect(fs.readFileSync(world.paths.knownSessions, 'utf8')).not.toContain('blog');
});

it('keeps the list through a boot with a wrong clock, and a caller that keeps no history', async () => {
  const world = awayWorld();
  const [killed, quit] = [world.named('shop'), world.named('blog')];
  await world.board();
  killed.kill();
  quit.hook('SessionEnd').kill();
  world.pass(2 * DAY);
  await world.board();

  world.pass(-30 * DAY);
  await world.board();
  world.pass(30 * DAY);
  world.env.BOARD_HISTORY_DAYS = '0';
  expect(await world.ended()).toEqual(['shop was open']);
  delete world.env.BOARD_HISTORY_DAYS;

  expect(await world.ended()).toEqual(['shop was open', 'blog recent']);
});

it('keeps the last prompt of a session that was resumed, and cut off before the next', async () => {
  const world = awayWorld();
  const first = world.other('gemini', 'shop');
  await world.board();
  first.kill();
  world.pass(HOUR);
  await world.board();

  const second = world.other('gemini', 'shop', { id: first.id, isResumed: true });
  await world.board();
  second.kill();

  expect((await world.board()).ended).toMatchObject([{ prompt: 'go' }]);
});

it('looks through the processes once, however many sessions have ended', async () => {
  const world = awayWorld();
  async function countListings() {
    const listTerminalProcesses = vi.fn(() => []);
    await readBoard({ ...world.system(), listTerminalProcesses });
    return listTerminalProcesses.mock.calls.length;
  }
  world.named('shop').kill();
  const withOne = await countListings();

  for (const name of ['blog', 'api']) world.named(name).kill();

  expect(await countListings()).toBe(withOne);
});

it('falls back on the hooks when the file of known sessions is damaged', async () => {
  const world = awayWorld();
  const session = world.named('shop');
  await world.board();
  session.kill();

  write(world.paths.knownSessions, '{"version":1,"at');

  expect(await world.ended()).toEqual(['shop was open']);
});

it('does not save the known sessions again while nothing changes', async () => {
  const world = awayWorld();
  world.named('shop').finish();
  world.named('blog').kill();
  await world.board();
  const saved = fs.readFileSync(world.paths.knownSessions, 'utf8');

  await world.watchFor(5 * MINUTE);

  expect(fs.readFileSync(world.paths.knownSessions, 'utf8')).toBe(saved);
});

describe('on each surface', () => {
  async function afterReboot(settings = {}) {
    const world = awayWorld();
    configure(world, settings);
    const sessions = [world.named('shop').ask(), world.named('blog').finish()];
    const keys = await Promise.all(sessions.map((session) => session.key()));
    sessions.forEach((session) => session.kill());
    world.pass(2 * HOUR + SECOND);
    return { world, keys };
  }

  it('status gives the title, the folder and the last state, and counts none of them', async () => {
    const { world, keys } = await afterReboot();

    const { out } = await world.cli('status');

    expect(out).toMatch(/^✳\n\nNo sessions\n.*claudebar resume --all\n\nWere open\n/);
    expect(out).toContain(
      `↺ shop — last: needs approval · 2h ago  ${keys[0]}\n   ↳ Title of shop\n   ⌂ ~/shop\n`,
    );
  });

  it('a live session gets no tag for being in the same place as an ended one', async () => {
    const { world } = await afterReboot();
    world.named('shop');

    expect((await world.cli('status')).out.match(/ shop — /g)).toHaveLength(2);
  });

  it('HIDE_DETAILS hides their titles', async () => {
    const { world } = await afterReboot({ HIDE_DETAILS: 1 });

    for (const command of ['status', 'menu', 'resume', 'history'])
      expect((await world.cli(command)).out, command).not.toMatch(/Title of|fix the tests/);
  });

  it('the menu resumes one on a click, and folds them beside a live session', async () => {
    const { world, keys } = await afterReboot();
    const clicks = async () =>
      parseSwiftBar((await world.cli('menu')).out)
        .rows.filter(({ argv }) => argv?.[1] === 'resume')
        .map(({ depth, argv }) => `${depth} ${argv.slice(2).join(' ')}`);
    const commands = [...keys.flatMap((key) => [key, `${key} --forget`]), '--all', '--all --forget'];
    expect((await clicks()).sort()).toEqual(commands.map((command) => `0 ${command}`).sort());

    world.named('api');

    expect((await clicks()).sort()).toEqual(commands.map((command) => `1 ${command}`).sort());
  });

  it('tmux and the status line count them for an hour', async () => {
    const { world } = await afterReboot();
    world.input = '{}';
    const lines = async () => [
      (await world.cli('menu', '--host', 'tmux')).out,
      (await world.cli('statusline')).out,
    ];
    for (const line of await lines()) expect(line).toContain('2 were open');

    world.pass(HOUR);

    for (const line of await lines()) expect(line).not.toContain('open');
  });
});
