import { beforeEach, describe, expect, it } from 'vitest';
import { installedMachine } from '../../support/installed.ts';
import { ASKS, eventually, tmuxServer } from '../../support/tmux.ts';
import { requireTools } from '../../support/tools.ts';

describe('the live board, in tmux', () => {
  beforeEach((test) => requireTools(test, 'tmux'));

  async function watching(variables = '') {
    const machine = await installedMachine();
    const tmux = tmuxServer(machine);
    const pids = {};
    const fire = (id, payload) =>
      machine.hook(
        { session_id: id, cwd: `/code/${id}`, ...payload },
        { CLAUDE_PID: `${(pids[id] ??= machine.agentProcess().pid)}` },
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
    await sees(/> \d 🔴 日本語のプロジェクト — needs approval/);
    return { machine, tmux, fire, screen, sees, press: (...keys) => tmux('send-keys', ...keys) };
  }

  it('moves, triages, follows changes and quits', async () => {
    const { fire, sees, press, screen, tmux } = await watching();

    await tmux('set-buffer', 'ddq');
    await tmux('paste-buffer', '-p');
    await press('Down');
    await sees(/> \d 🟢 shop — done · \w+ · unseen/);
    await press('r', 'Loja', 'x', 'BSpace', 'Enter');
    await sees(/> \d 🟢 Loja —/);
    await press('Enter');
    await sees(/> \d 🟢 Loja — done · \w+ · unseen\n[^]*no terminal that claudebar can reach/);
    await fire('late', { hook_event_name: 'StopFailure', error: 'rate_limit' });
    await sees(/⛔ late[^]*> \d 🟢 Loja/);
    await press('e');
    await sees(/🟢 late/);
    await press('s');
    await sees(/Snoozed\n> \d 🟢 Loja/);
    await press('d');
    await eventually(async () => expect(await screen()).not.toContain('Loja'));
    await press('z');
    await sees(/Loja/);
    await press('q');
    await sees(/^left with 0\s*$/);
  });

  it('selects nothing when the session ends, and drops the rest of its name', async () => {
    const { fire, sees, press, screen } = await watching();
    await press('r', 'my ');
    await sees(/my ▏/);

    await fire('日本語のプロジェクト', { hook_event_name: 'SessionEnd' });
    await sees(/no longer shown/);
    await press('jsdq', 'Enter', 'd');
    await sees(/q quit/);
    expect(await screen()).not.toMatch(/^> /m);
    await press('Down');

    await sees(/Ready\n> \d 🟢 shop — done/);
  });

  it('peeks, filters and renames a session with a real keyboard', async () => {
    const { sees, press, tmux } = await watching();

    await press('Space');
    await sees(/^🔴 日本語のプロジェクト — needs approval[^]*│ echo 日本語[^]*Esc back/);
    await press('Escape');
    await sees(/Space details/);
    await press('/');
    await tmux('set-buffer', 'sho\np');
    await tmux('paste-buffer', '-p');
    await sees(/\/shop · 1 of 2[^]*> 1 🟢 shop[^]*Filter: shop▏/);
    await press('Enter', 'R', 'Till', 'Enter');

    await sees(/> 1 🟢 shop · Till —/);
  });

  it('fits a window that shrinks, and uses no colour with NO_COLOR', async () => {
    const { tmux, sees, screen } = await watching('NO_COLOR=1');

    await tmux('resize-window', '-x', '40', '-y', '12');

    await sees(
      /^✳.*\n\nNeeds you\n> \d 🔴 日本.*….*ト — needs approval · \w+\n +\$ echo 日本語.*….*日本語\n[^]*\? keys$/,
    );
    expect(await screen('-e')).not.toContain('\x1b');
  });
});
