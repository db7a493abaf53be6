// The lines of tmux.conf that the manual gives, in a real tmux with a client attached.
import { beforeEach, expect, it } from 'vitest';
import { read, write } from '../../support/files.ts';
import { installedMachine, PACKAGE } from '../../support/installed.ts';
import { agentScript, ASKS, eventually, tmuxServer, untilSessions } from '../../support/tmux.ts';
import { requireTools } from '../../support/tools.ts';

const [, TMUX_CONF] = /```tmux\n([^`]*)```/.exec(read(`${PACKAGE}/docs/terminal.md`));

beforeEach((test) => requireTools(test, 'tmux'));

/** A second server stands in for the terminal, so that the status bar and the popup can be read. */
async function attached(machine) {
  const tmux = tmuxServer(machine);
  const terminal = tmuxServer(machine);
  await tmux('new-session', '-d', '-n', 'shell');
  await tmux('source-file', write(`${machine.home}/tmux.conf`, TMUX_CONF));
  await terminal('new-session', '-d', '-x', '120', '-y', '30', tmux.attach);
  const screen = () => terminal('capture-pane', '-p');
  await eventually(async () => expect(await screen()).toContain('✳'));
  return {
    tmux,
    screen,
    press: (...keys) => terminal('send-keys', ...keys),
    sees: (shown) => eventually(async () => expect(await screen()).toMatch(shown)),
    closes: () => eventually(async () => expect(await screen()).not.toContain('q quit')),
    pane: () => tmux('list-clients', '-F', '#{pane_id}'),
  };
}

async function withTwoAgents() {
  const machine = await installedMachine();
  const desk = await attached(machine);
  const panes = [];
  for (const [command, id] of [
    ['new-window', 'first'],
    ['split-window', 'second'],
  ]) {
    const target = panes.length > 0 ? ['-t', panes[0]] : [];
    const script = agentScript(machine, id, { ...ASKS, cwd: `/code/${id}` });
    panes.push(await desk.tmux(command, ...target, '-d', '-P', '-F', '#{pane_id}', script));
    await untilSessions(machine, panes.length);
  }
  return { ...desk, machine, panes };
}

it.each([
  [['Down', 'Enter'], 1],
  [['2'], 1],
  [['n'], 0],
])('the popup goes to the right pane on %j, and closes', async (keys, index) => {
  const { press, sees, closes, pane, panes } = await withTwoAgents();
  await press('C-b', 'a');
  await sees(/2 🔴 second/);

  await press(...keys);

  await closes();
  expect(await pane()).toBe(panes[index]);
});

it('the popup stays to say why it could not go to a session, and closes on Esc', async () => {
  const machine = await installedMachine();
  const { press, sees, closes } = await attached(machine);
  await machine.hook({ ...ASKS, session_id: 'lost' }, { CLAUDE_PID: `${machine.agentProcess().pid}` });
  await press('C-b', 'a');
  await sees(/> 1 🔴/);

  await press('Enter');
  await sees(/no terminal that claudebar can reach/);
  await press('Down');
  await sees(/q quit/);
  await press('Escape');

  await closes();
});

it('the key for next goes to each session in turn, and prints nothing over its pane', async () => {
  const { press, pane, panes, tmux } = await withTwoAgents();

  for (const expected of panes) {
    await press('C-b', 'A');
    await eventually(async () => expect(await pane()).toBe(expected));
  }

  expect(await tmux('list-panes', '-a', '-F', '#{pane_in_mode}')).not.toContain('1');
});

it("the status bar shows a session's text as it is", async () => {
  const machine = await installedMachine();
  const { sees, tmux } = await attached(machine);
  await tmux('set', '-g', 'status-interval', '1');
  const env = { CLAUDE_PID: `${machine.agentProcess().pid}` };
  await machine.hook(
    { ...ASKS, session_id: 'one', cwd: '/code/c#', tool_input: { command: '#[x] #H #' } },
    env,
  );
  await sees('c#: needs approval $ #[x] #H #');
  const [{ key }] = await machine.sessions();

  for (const name of ['#[fg=red]a ##[b] ###[c', '#{pid} #H #(echo a) ##', '%H 5%% #, #} \\ #']) {
    await machine.cli(['rename', key, name]);

    await sees(`│ ${name}: needs approval`);
  }
});
