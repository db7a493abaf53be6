// A home that release 77207e7 wrote must open whole in every later release.
//
// release-77207e7/home.yaml holds each file of that home, with its mode and time. The release's own code wrote
// them in a throwaway home on a fixed clock: install, config, hooks of every agent, the user's actions, the status
// line, the menu, the bridge and serve. The bundles and the kit are left out, and placeholders stand for the
// home's path, Node's path, the fake BUSY Bar's address and the package's version. The other files in that folder
// record what the release showed, sent and accepted.
//
// Never regenerate or edit those files. A test that fails here means that an upgrade loses something, so change the
// product. Additions pass. A release that adds a stored format gets a folder of its own.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesIn, read } from '../support/files.ts';
import { statusLine } from '../support/turns.ts';
import { SECOND } from '../support/world.ts';
import { byId, openReleasedHome, serveWith } from './fixture.ts';

async function expectReleasedBoard({ world, record }) {
  const { status, visible } = record('shown.yaml');
  const board = await world.board('--all');
  expect(board.problems).toEqual([]);
  expect({ ...board, sessions: byId(board.sessions) }).toMatchObject({
    ...status,
    sessions: byId(status.sessions),
  });
  expect(board.sessions).toHaveLength(status.sessions.length);
  expect((await world.sessions()).map(({ id }) => id).sort()).toEqual(visible.toSorted());
}

/** Draws the menu, and returns the command line of each notification that it sent. */
async function notificationsOf(world) {
  world.programs['/bin/sh'] = world.programs['notify-send'] = () => '';
  world.commands.length = 0;
  expect(await world.cli('menu', '--host', 'waybar')).toMatchObject({ code: 0, err: '' });
  return world.commands.map((argv) => argv.join(' ')).filter((line) => line.includes('notify-send'));
}

describe('the board', () => {
  // The rows depend on the events, marks, names, guests, status line figures and turn statistics.
  it('has every row and meter that the release showed, and no problem', async () => {
    await expectReleasedBoard(await openReleasedHome());
  });

  it("is the same without the release's cache", async () => {
    const home = await openReleasedHome();
    fs.rmSync(`${home.world.home}/.claudebar/cache`, { recursive: true });
    await expectReleasedBoard(home);
  });

  it('is the same after an install over the release', async () => {
    const home = await openReleasedHome();
    expect(await home.world.cli('install', '--no-deps')).toMatchObject({ code: 0, err: '' });
    await expectReleasedBoard(home);
  });

  it('loses and changes no file but the cache, whichever surface shows it', async () => {
    const { world, files } = await openReleasedHome();
    for (const command of ['status', 'watch', 'menu', 'statusline'])
      expect(await world.cli(command)).toMatchObject({ code: 0, err: '' });

    for (const [name, { text }] of Object.entries(files))
      if (!name.startsWith('.claudebar/cache/')) expect(read(`${world.home}/${name}`), name).toBe(text);
  });

  it("goes on with a session's next hook record", async () => {
    const { world, record } = await openReleasedHome();
    const { key, title, prompt } = byId(record('shown.yaml').status.sessions).approval;
    const [firstEvent] = filesIn(`${world.home}/.claudebar/sessions/${key}`);
    const { pid, cwd } = JSON.parse(read(firstEvent)).facts;

    world
      .claude({ id: 'approval', pid, cwd })
      .hook('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'npm publish' } });

    expect(byId(await world.sessions()).approval).toMatchObject({ key, title, prompt, state: 'working' });
  });

  it('tells a session from a later process with its pid', async () => {
    const { world } = await openReleasedHome();
    const gemini = [...world.processes.values()].find(({ name }) => name === 'gemini');
    gemini.startTicks = '9999999';
    expect(byId(await world.sessions())).not.toHaveProperty('answered');
  });
});

describe('what the board does not show', () => {
  it('keeps the settings', async () => {
    const { world, record } = await openReleasedHome();
    for (const [key, value] of Object.entries(record('shown.yaml').config))
      expect(await world.cli('config', 'get', key), key).toEqual({ code: 0, out: `${value}\n`, err: '' });
  });

  it("goes to a session's terminal", async () => {
    const { world } = await openReleasedHome();
    expect(await world.cli('focus', 'approval')).toMatchObject({ code: 0, err: '' });
    expect(world.commands).toContainEqual(expect.arrayContaining(['kitten', 'unix:@kitty', 'id:4']));
  });

  it('offers a recent project, and opens it in the terminal that was used there', async () => {
    const { world } = await openReleasedHome();
    world.programs.wezterm = () => '';
    expect((await world.cli('menu', '--host', 'swiftbar')).out).toContain('archive');

    const folder = `${world.home}/code/archive`;
    expect(await world.cli('new', folder)).toMatchObject({ code: 0, err: '' });
    expect(world.commands).toContainEqual(expect.arrayContaining(['wezterm', folder]));
  });

  it('sends no alert twice, and sends the deferred one when it is due', async () => {
    const { world } = await openReleasedHome();
    expect(await notificationsOf(world)).toEqual([]);

    world.pass(15 * SECOND);
    expect(await notificationsOf(world)).toEqual([expect.stringContaining('Which branch?')]);
  });

  it("continues the status line's trend", async () => {
    const { world } = await openReleasedHome();
    const [figures] = filesIn(`${world.home}/.claudebar/gauges`);
    await statusLine(world, { id: 'slow' }, { context_window: { used_percentage: 41 } });
    expect(JSON.parse(read(figures)).trend).toMatchObject({ percent: 41, change: 3 });
  });

  it('knows the newer release without asking again', async () => {
    const { world } = await openReleasedHome();
    expect((await world.cli('menu', '--host', 'swiftbar')).out).toContain('v99.0.0');
    expect(world.commands.flat()).not.toContain('update');
  });

  it('has doctor tell of each failure log and of the rejected record', async () => {
    const { world } = await openReleasedHome();
    const { out } = await world.cli('doctor');
    expect(out).toContain('the disk is full');
    expect(out).toContain('the payload is not JSON (12 characters)');
    expect(out).toContain('Node was missing or did not run it');
    expect(out).toMatch(/evt_000001\.json.*its state is missing or not valid/);
  });

  it('gives the BUSY Bar its theme back', async () => {
    const { world, bar } = await openReleasedHome();
    bar.profile.busy_bar_settings.theme = 'claudebar';
    expect(await world.cli('busybar', 'theme', '--restore')).toMatchObject({ code: 0, err: '' });
    expect(bar.profile.busy_bar_settings.theme).toBe('on_air');
  });
});

describe('serve', () => {
  it('gives the answers that the release gave', async () => {
    const { world, record } = await openReleasedHome();
    const server = await serveWith(world);
    for (const [route, answer] of Object.entries(record('shown.yaml').routes))
      expect((await server.get(route)).json, route).toMatchObject(answer);
  });

  it('merges a v1 report into the stored one', async () => {
    const { world } = await openReleasedHome();
    const server = await serveWith(world);
    const reply = await server.post('/v1/report', { source: 'ci', session_id: 'build-42', state: 'WAIT' });

    expect(reply.json).toMatchObject({ created: false });
    expect(byId(await world.sessions())['build-42']).toMatchObject({
      state: 'waiting',
      origin: 'remote:runner',
      cwd: '/nonexistent/site',
      model: 'Build',
      contextPercent: 64,
      fast: true,
    });
  });

  it("does not start beside the release's own", async () => {
    const { world, serveProcess } = await openReleasedHome();
    world.spawn(serveProcess);
    const { code, err } = await world.cli('serve', '--port', '0');
    expect([code, err]).toEqual([1, expect.stringContaining(String(serveProcess.pid))]);
  });

  it("leaves the relaying to the release's own, for as long as that runs", async () => {
    const { world, bar, serveProcess } = await openReleasedHome();
    // Only a relay would contact this address, and the fake machine starts none.
    world.env.BUSYBAR_HUB = `http://${bar.address}`;
    async function startsRelay() {
      await world.cli('report', 'working', '--session', 'another');
      return world.detached.some(({ argv }) => argv.includes('relay'));
    }

    world.spawn(serveProcess);
    expect(await startsRelay()).toBe(false);
    world.processes.delete(serveProcess.pid);
    expect(await startsRelay()).toBe(true);
  });
});

describe.each([
  ['as the release left it', []],
  ['after an install over the release', [['install', '--no-deps']]],
])('uninstall, %s,', (_, earlierCommands) => {
  it("gives the user's settings back, and leaves nothing of claudebar's among their files", async () => {
    const { world, record } = await openReleasedHome();
    const { userFiles } = record('shown.yaml');
    for (const command of [...earlierCommands, ['uninstall']])
      expect(await world.cli(...command)).toMatchObject({ code: 0, err: '' });

    const left = filesIn(world.home)
      .map((file) => [file.slice(world.home.length + 1), read(file)])
      .filter(([name]) => !/^(\.claudebar|\.claude\/projects|\.claude\/sessions|code)\//.test(name));
    expect(Object.fromEntries(left)).toEqual(userFiles);
  });
});

it('keeps the choices of agents and status line at the next install', async () => {
  const { world } = await openReleasedHome();
  await world.cli('install', '--no-deps');
  const { statusLine: entry } = JSON.parse(read(`${world.home}/.claude/settings.json`));
  expect(entry.command).not.toContain('my-status-line');
  // Antigravity's own folder is not in this home, so only the stored choice keeps its hooks.
  expect(read(`${world.home}/.gemini/config/hooks.json`)).toContain('hook antigravity');
});
