// A command has to mean the same on every surface as it does to the shell, wherever it came from.
import { describe, expect, it } from 'vitest';
import { offersOn } from '../../actions/offers.ts';
import { excerpt } from '../../core/base/text.ts';
import { resolveConfig } from '../../core/config/load.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { demoBoard } from '../../render/demo.ts';
import { MENU_HOSTS } from '../../render/menu/hosts.ts';
import { renderTmux } from '../../render/menu/tmux.ts';
import { alertNotification } from '../../render/notification.ts';
import { pageView } from '../../render/page/page.ts';
import { cutToLength, transliterate } from '../../render/pixel/lettering.ts';
import { renderTerminal } from '../../render/terminal/board.ts';
import { styledLine } from '../../render/terminal/styled-line.ts';
import { renderWatch } from '../../render/terminal/watch.ts';
import { drawn } from '../support/drawn-menu.ts';
import { bashRecord, drop, hostOf, hostWorld } from '../support/sandbox.ts';
import { called, createWorld, returned } from '../support/world.ts';

const THREE_LINES = 'echo cleaning\n# safe\nrm -rf build';
const long = (middle = '') =>
  `cd api && ${'make && '.repeat(50)}${middle}${'make && '.repeat(50)}git push --force`;
const CASES = [
  ['line breaks', THREE_LINES, /echo cleaning ↵ # safe ↵ rm -rf build/],
  ['end', long(), /cd api .*….* git push --force/],
  ['padded end', `ls${' '.repeat(5000)}&& rm -rf build`, /ls && rm -rf build/],
];

/** Starts a session of an agent other than Claude Code, and returns a function that runs its hook. */
function hooksOf(agent, world) {
  const parentPid = world.spawn({ name: agent });
  return (event, fields) => {
    world.pass(10);
    const payload = { hook_event_name: event, session_id: 'one', cwd: world.home, ...fields };
    handleHook(agent, { payload, at: world.now, parentPid }, world.system());
  };
}

/** For each agent: opens a session, and returns how it asks about a command and how it reports the result. */
const AGENTS = {
  claude(world) {
    const session = world.claude();
    const call = (command) => ({ tool_name: 'Bash', tool_input: { command } });
    return {
      ask: (command) => session.hook('PermissionRequest', call(command)),
      ran: (command) => session.hook('PostToolUse', call(command)),
    };
  },
  codex(world) {
    const hook = hooksOf('codex', world);
    const call = (command) => ({ tool_name: 'Bash', tool_input: { command } });
    hook('UserPromptSubmit', { prompt: 'go' });
    return {
      ask: (command) => hook('PermissionRequest', call(command)),
      ran: (command) => hook('PostToolUse', call(command)),
    };
  },
  gemini(world) {
    const hook = hooksOf('gemini', world);
    hook('BeforeAgent', { prompt: 'go' });
    return {
      ask: (command) => hook('Notification', { notification_type: 'ToolPermission', details: { command } }),
      ran: (command) => hook('AfterTool', { tool_name: 'run_shell_command', tool_input: { command } }),
    };
  },
};

describe.each(CASES)('a command keeps its %s', (_, command, shown) => {
  it.each(Object.keys(AGENTS))('from %s, here and through a snapshot', async (agent) => {
    const world = createWorld();

    AGENTS[agent](world).ask(command);

    const { detail } = await world.only();
    expect(detail).toMatch(shown);
    expect(await hostOf(world).sessions()).toMatchObject([{ detail }]);
  });

  it('from a script, and in its explanation', async () => {
    const world = createWorld();

    await world.cli('report', 'permission', '--session', 'job', '--message', command);

    const { key, detail } = await world.only();
    expect(detail).toMatch(shown);
    expect((await world.cli('explain', key)).out).toMatch(shown);
  });

  it('from the Bash claudebar', async () => {
    const host = hostWorld();

    drop(host, bashRecord(host, { state: 'permission', pending: command }));

    expect((await host.only()).detail).toMatch(shown);
  });

  const { config } = resolveConfig('', {}, 'config');
  const demo = demoBoard(0);
  const board = { ...demo, sessions: [{ ...demo.sessions[0], detail: excerpt(command) }] };
  const offers = offersOn('menu', board, config);
  const screen = { columns: 60, rows: 20, colour: false };

  it.each(MENU_HOSTS.filter((host) => host !== 'tmux'))('in the menu of %s', (host) => {
    const menu = drawn(host, board);

    expect(menu.replace(/\|.*/g, '').replaceAll('&amp;', '&')).toMatch(shown);
  });

  it("in tmux's status bar, if that has the room", () => {
    const line = renderTmux(board, config, 100);

    expect(line.replaceAll('####', '#')).toMatch(shown);
  });

  it('in a notification, in the terminal and on the page', () => {
    const view = { selected: '', message: null, input: null, keyHints: [] };
    const page = pageView(board, config, { offers, boardKeys: {}, keyHints: [] });

    expect(alertNotification(board.sessions, board, config).body).toMatch(shown);
    expect(renderTerminal(board, config, screen)).toMatch(shown);
    expect(renderWatch(board, config, view, screen).lines.join('\n')).toMatch(shown);
    expect(page.groups[0].rows[0].notes.join('\n')).toMatch(shown);
  });
});

describe('two long commands that differ only in the part that is cut', () => {
  it.each(Object.keys(AGENTS))('are two requests of %s', async (agent) => {
    const world = createWorld();
    const { ask, ran } = AGENTS[agent](world);
    ask(long('rm a\n'));

    ran(long('rm b\n'));
    expect(await world.states()).toEqual(['permission']);

    ran(long('rm a\n'));
    expect(await world.states()).toEqual(['working']);
  });

  it("are each matched to their own result in Claude Code's transcript", async () => {
    const world = createWorld();
    const [first, second] = [long('rm a\n'), long('rm b\n')];
    const session = world.claude().hook('UserPromptSubmit', { prompt: 'go' });
    session.append(called('1', 'Bash', { command: first }), called('2', 'Bash', { command: second }));
    session.hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command: second } });

    session.append(returned('1'));
    expect(await world.states()).toEqual(['permission']);

    session.append(returned('2'));
    expect(await world.states()).toEqual(['working']);
  });
});

it('shows a cut that falls exactly between two parts of a line', () => {
  expect(styledLine([['name'], [' — '], ['failed']], { columns: 4, colour: false })).toBe('nam…');
  expect(styledLine([['name'], ['']], { columns: 4, colour: false })).toBe('name');
});

it("shows a cut in the live board's message", () => {
  const view = { selected: '', message: 'word '.repeat(20), input: null, keyHints: [] };
  const { config } = resolveConfig('', {}, 'config');

  const { lines } = renderWatch(demoBoard(0), config, view, { columns: 12, rows: 6, colour: false });

  expect(lines.slice(-2)).toEqual(['word word', 'word word w…']);
});

it("shows line breaks and cuts in the letters that the BUSY Bar's fonts have", () => {
  expect(transliterate('one\ntwo')).toBe('ONE / TWO');
  expect(transliterate('one ↵ two…')).toBe('ONE / TWO...');
  expect(transliterate(`one${'🙂'.repeat(60)}two`)).toBe('ONE TWO');
  expect(cutToLength('LAPTOP-2', 6)).toBe('LAPTOP..');
});
