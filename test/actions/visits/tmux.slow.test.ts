// The daemon notices that the user goes to a finished session with tmux's own keys.
import { beforeEach, expect, it } from 'vitest';
import { barOf, daemonMachine } from '../../support/daemon.ts';
import { filesIn } from '../../support/files.ts';
import { agentScript, eventually, tmuxServer, untilSessions } from '../../support/tmux.ts';
import { requireTools } from '../../support/tools.ts';

beforeEach((test) => requireTools(test, 'tmux'));

it('marks as seen the window that the user switches to, and no other', async () => {
  const machine = await daemonMachine();
  const tmux = tmuxServer(machine);
  const keyboard = tmuxServer(machine);
  await tmux('new-session', '-d', 'sleep 600');
  await keyboard('new-session', '-d', tmux.attach);
  await eventually(async () => expect(await tmux('list-clients')).not.toBe(''));
  for (const id of ['visited', 'other'])
    await tmux('new-window', '-d', agentScript(machine, id, { hook_event_name: 'Stop' }));
  await untilSessions(machine, 2);
  await machine.runningDaemon();
  expect(barOf(await machine.menu())).toBe('✳ 🟢2');
  expect(filesIn(machine.paths.marks)).toEqual([]);

  await keyboard('send-keys', 'C-b', '1');

  // A command would ask tmux itself, so the test waits for the daemon's mark first.
  await eventually(() => expect(filesIn(machine.paths.marks)).toHaveLength(1));
  const unseen = (await machine.sessions()).filter((session) => session.unseen);
  expect(unseen).toMatchObject([{ id: 'other' }]);
});

it('names sessions that are alike by their windows, as tmux shows them', async () => {
  const machine = await daemonMachine();
  const tmux = tmuxServer(machine);
  const agent = (id) => agentScript(machine, id, { hook_event_name: 'Stop' });
  await tmux('new-session', '-d', '-s', 'work', agent('first'));
  await tmux('new-window', '-d', '-n', 'the api', agent('second'));
  await machine.runningDaemon();

  await eventually(async () => {
    const menu = await machine.menu();
    expect(menu).toContain('· tmux work:0 — done');
    expect(menu).toContain('· tmux work:1 the api — done');
  });
});
