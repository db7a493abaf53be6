// Real tmux, and real X11 with a window manager. `.ci/run` installs them; elsewhere a test is skipped if they are missing.
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { write } from '../../support/files.ts';
import { installedMachine } from '../../support/installed.ts';
import { agentScript, ASKS, eventually, has, tmuxServer, untilSessions } from '../../support/tmux.ts';

describe.runIf(has('tmux'))('tmux', () => {
  async function attachedServer(machine) {
    const tmux = tmuxServer(machine);
    await tmux('new-session', '-d', '-s', 'front', 'sleep 600');
    await tmuxServer(machine)('new-session', '-d', `${tmux.attach} -t front`);
    await eventually(async () => expect(await tmux('list-clients')).not.toBe(''));
    return { tmux, shown: (format = '#{pane_id}') => tmux('list-clients', '-F', format) };
  }

  it('next takes the attached client to a pane in another session and window', async () => {
    const machine = await installedMachine();
    const { tmux, shown } = await attachedServer(machine);
    await tmux(
      'new-session',
      '-d',
      '-s',
      'back',
      agentScript(machine, 'busy', { hook_event_name: 'UserPromptSubmit' }),
    );
    await tmux('new-window', '-d', '-t', 'back:', '-n', 'hidden', 'sleep 600');
    const pane = await tmux(
      'split-window',
      '-d',
      '-P',
      '-F',
      '#{pane_id}',
      '-t',
      'back:hidden',
      agentScript(machine, 'blocked', ASKS),
    );
    await untilSessions(machine, 2);

    expect(await machine.cli(['next'])).toMatchObject({ exitCode: 0, stderr: '' });

    expect(await shown()).toBe(pane);
  });

  it('a new session opens as a window, in a folder whose name tmux would otherwise expand', async () => {
    const machine = await installedMachine();
    const { tmux, shown } = await attachedServer(machine);
    await tmux('new-window', '-d', agentScript(machine, 'old', ASKS));
    await untilSessions(machine, 1);
    const dir = `${machine.home}/#{pid} it's;`;
    fs.mkdirSync(dir);
    const shell = write(
      `${machine.stubs}/shell`,
      `#!/bin/sh\necho "shell $*" >>${machine.stubs}/calls\nexec sleep 600\n`,
      0o755,
    );

    await machine.cli(['new', dir], { env: { SHELL: shell } });

    await eventually(() => expect(machine.calls()).toContain(`shell -l -i -c claude; exec ${shell} -l`));
    expect(await shown('#{pane_current_path}')).toBe(dir);
  });

  describe('watch', () => {
    async function watching(variables = '') {
      const machine = await installedMachine();
      const tmux = tmuxServer(machine);
      const fire = (id, payload) =>
        machine.hook(
          { session_id: id, cwd: `/code/${id}`, ...payload },
          { CLAUDE_PID: `${machine.agentProcess().pid}` },
        );
      await fire('日本語のプロジェクト', { ...ASKS, tool_input: { command: 'echo 日本語'.repeat(20) } });
      await fire('shop', { hook_event_name: 'Stop' });
      await tmux(
        'new-session',
        '-d',
        '-x',
        '80',
        '-y',
        '20',
        `${variables} ${machine.paths.launcher} watch; echo "left with $?"; sleep 600`,
      );
      const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
      const sees = (pattern) => eventually(async () => expect(await screen()).toMatch(pattern));
      await sees(/> 🔴 日本語のプロジェクト — needs approval/);
      return { machine, tmux, fire, screen, sees, press: (...keys) => tmux('send-keys', ...keys) };
    }

    it('moves, triages, follows changes and quits', async () => {
      const { fire, sees, press, screen, tmux } = await watching();

      await tmux('set-buffer', 'ddq');
      await tmux('paste-buffer', '-p');
      await press('Down');
      await sees(/> 🟢 shop — done · \w+ · unseen/);
      await press('r', 'Loja', 'x', 'BSpace', 'Enter');
      await sees(/> 🟢 Loja —/);
      await press('Enter');
      await sees(/> 🟢 Loja — done · \w+ · unseen\n[^]*no terminal that claudebar can reach/);
      await fire('late', { hook_event_name: 'StopFailure', error: 'rate_limit' });
      await sees(/⛔ late[^]*> 🟢 Loja/);
      await press('e');
      await sees(/🟢 late/);
      await press('s');
      await sees(/Snoozed\n> 🟢 Loja/);
      await press('d');
      await eventually(async () => expect(await screen()).not.toContain('Loja'));
      await press('z');
      await sees(/Loja/);
      await press('q');
      await sees(/^left with 0\s*$/);
    });

    it('fits a window that shrinks, and uses no colour with NO_COLOR', async () => {
      const { tmux, sees, screen } = await watching('NO_COLOR=1');

      await tmux('resize-window', '-x', '40', '-y', '12');

      await sees(
        /^✳.*\n\nNeeds you\n> 🔴 日本語.*… — needs approval · \w+\n +\$ echo 日本語.*…\n[^]*q quit$/,
      );
      expect(await screen('-e')).not.toContain('\x1b');
    });
  });
});

describe.runIf(has('Xvfb', 'openbox', 'xterm', 'wmctrl', 'xprop', 'tmux') && process.platform === 'linux')(
  'X11',
  () => {
    async function desktop() {
      const machine = await installedMachine();
      const background = (program, args, options = {}) => {
        const child = machine.run(program, args, options);
        onTestFinished(() => void child.kill());
        return child;
      };
      const [number] = await once(background('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp']).stdout, 'data');
      const env = { DISPLAY: `:${String(number).trim()}` };
      const x = async (program, ...args) => (await machine.run(program, args, { env })).stdout;
      background('openbox', [], { env });
      await eventually(async () => expect(await x('wmctrl', '-m')).toContain('Openbox'));

      const active = async () =>
        x(
          'xprop',
          '-id',
          /0x\w+/.exec(await x('xprop', '-root', '_NET_ACTIVE_WINDOW'))?.[0] ?? '0x1',
          'WM_NAME',
        );
      const isActive = (title) => eventually(async () => expect(await active()).toContain(`"${title}"`));
      const xterm = async (title, command) => {
        background('xterm', ['-T', title, '-e', '/bin/sh', '-c', command], { env });
        await isActive(title);
      };
      return { machine, xterm, isActive };
    }

    it('raises the window of a session, with or without WINDOWID', async () => {
      const { machine, xterm, isActive } = await desktop();
      await xterm('one', agentScript(machine, 'one', ASKS));
      await xterm('two', `env -u WINDOWID ${agentScript(machine, 'two', ASKS)}`);
      await untilSessions(machine, 2);

      for (const id of ['one', 'two']) {
        expect(await machine.cli(['focus', id])).toMatchObject({ exitCode: 0, stderr: '' });
        await isActive(id);
      }
    });

    it("switches a tmux pane and raises its client's window", async () => {
      const { machine, xterm, isActive } = await desktop();
      const tmux = tmuxServer(machine);
      const pane = await tmux(
        'new-session',
        '-d',
        '-P',
        '-F',
        '#{pane_id}',
        agentScript(machine, 'inside', ASKS),
      );
      await tmux('new-window', 'sleep 600');
      await xterm('client', tmux.attach);
      await xterm('other', 'sleep 600');
      await untilSessions(machine, 1);

      expect(await machine.cli(['focus', 'inside'])).toMatchObject({ exitCode: 0, stderr: '' });

      await isActive('client');
      expect(await tmux('list-clients', '-F', '#{pane_id}')).toBe(pane);
    });

    it('alerts for the window behind, and not for the one in front', async () => {
      const { machine, xterm } = await desktop();
      await xterm('behind', agentScript(machine, 'behind', { ...ASKS, cwd: '/code/behind' }));
      await xterm('front', agentScript(machine, 'front', { ...ASKS, cwd: '/code/front' }));
      await untilSessions(machine, 2);

      await eventually(async () => {
        await machine.cli(['menu', '--host', 'argos']);
        expect(fs.readdirSync(machine.paths.alerts)).toHaveLength(2);
      });

      await eventually(() =>
        expect(machine.calls()).toEqual([expect.stringContaining('🔴 behind needs approval')]),
      );
    });
  },
);
