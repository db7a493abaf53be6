import fs from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { write } from './files.ts';
import { refuseInQuickSet } from './slow.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 100 });

/** A tmux server of the test's own. Its socket is in /tmp because a socket's path must be short. */
export function tmuxServer(machine) {
  refuseInQuickSet('tmux');
  const dir = fs.mkdtempSync('/tmp/claudebar-tmux-');
  const argv = ['-u', '-f', '/dev/null', '-S', `${dir}/socket`];
  const tmux = async (...args) =>
    (await machine.run('tmux', [...argv, ...args], { env: { SHELL: '/bin/sh' } })).stdout;
  onTestFinished(async () => {
    await tmux('kill-server');
    fs.rmSync(dir, { recursive: true });
  });
  return Object.assign(tmux, { attach: `env -u TMUX tmux ${argv.join(' ')} attach` });
}

/** A script that stands in for an agent: it fires one hook from its own terminal, and stays. */
export function agentScript(machine, id, payload) {
  const file = write(`${machine.stubs}/${id}.json`, { session_id: id, cwd: machine.home, ...payload });
  return write(
    `${machine.stubs}/${id}.sh`,
    `#!/bin/sh\nCLAUDE_PID=$$ ${machine.paths.launcher} hook claude <${file}\nexec sleep 600\n`,
    0o755,
  );
}

export const ASKS = {
  hook_event_name: 'PermissionRequest',
  tool_name: 'Bash',
  tool_input: { command: 'make' },
};

export async function untilSessions(machine, count) {
  await eventually(async () => expect(await machine.sessions()).toHaveLength(count));
}
