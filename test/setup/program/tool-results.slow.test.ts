import { describe, expect, it } from 'vitest';
import { daemonMachine } from '../../support/daemon.ts';
import { requireTools } from '../../support/tools.ts';

const AGENTS = {
  codex: {
    prompt: { hook_event_name: 'UserPromptSubmit' },
    ask: { hook_event_name: 'PermissionRequest', tool_name: 'Bash', tool_input: { command: 'make' } },
    result: { hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command: 'make' } },
  },
  gemini: {
    prompt: { hook_event_name: 'BeforeAgent' },
    ask: {
      hook_event_name: 'Notification',
      notification_type: 'ToolPermission',
      details: { command: 'make' },
    },
    result: { hook_event_name: 'AfterTool', tool_name: 'run_shell_command', tool_input: { command: 'make' } },
  },
};

describe.each([
  ['codex', ['dash']],
  ['gemini', ['bash', '--posix']],
])("%s's hook after a tool call, under %j,", (agent, [shell, ...flags]) => {
  const { prompt, ask, result } = AGENTS[agent];

  async function openSession(test) {
    requireTools(test, shell);
    const machine = await daemonMachine();
    machine.env.BOARD_DAEMON = '0';
    /** Returns the number of Node starts that the hook took. */
    async function hook(payload, id = 'one') {
      const before = machine.nodeStarts();
      const input = JSON.stringify({ session_id: id, cwd: machine.home, ...payload });
      const ran = await machine.run(shell, [...flags, machine.paths.launcher, 'hook', agent], { input });
      expect(ran).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
      return machine.nodeStarts() - before;
    }
    await hook(prompt);
    return { hook, states: async () => (await machine.sessions()).map(({ state }) => state) };
  }

  it('starts Node only to close a request', async (test) => {
    const { hook, states } = await openSession(test);
    expect([await hook(result), await states()]).toEqual([0, ['working']]);
    expect([await hook(ask), await states()]).toEqual([1, ['permission']]);

    const otherCall = { ...result, tool_input: { command: 'ls' } };
    expect([await hook(otherCall), await states()]).toEqual([1, ['permission']]);
    expect([await hook(result), await states()]).toEqual([1, ['working']]);
    expect(await hook({ ...result, tool_response: 'é, "x"\n'.repeat(300_000) })).toBe(0);
  });

  it('records a session that it has not seen, and is not misled by keys in the call', async (test) => {
    const { hook } = await openSession(test);
    const lookAlike = { tool_input: { hook_event_name: result.hook_event_name, session_id: 'one' } };

    expect(await hook(result, 'two')).toBe(1);
    expect(await hook({ ...lookAlike, ...result, ...lookAlike }, 'three')).toBe(1);
    expect(await hook({ prompt: JSON.stringify(result).repeat(20_000), ...prompt })).toBe(1);
    expect(await hook({ ...lookAlike, ...ask, ...lookAlike })).toBe(1);
  });
});

it("spares Node both of Qwen Code's hooks around a batch of tools, but not a prompt", async () => {
  const machine = await daemonMachine();
  machine.env.BOARD_DAEMON = '0';
  async function nodeStartsFor(hook_event_name, fields) {
    const before = machine.nodeStarts();
    const input = JSON.stringify({ session_id: 'one', cwd: machine.home, hook_event_name, ...fields });
    await machine.run(machine.paths.launcher, ['hook', 'qwen'], { input });
    return machine.nodeStarts() - before;
  }
  const call = { tool_name: 'run_shell_command', tool_input: { command: 'make' } };
  await nodeStartsFor('UserPromptSubmit', { prompt: 'go', submitted_prompt: 'go' });

  expect(await nodeStartsFor('PreToolUse', call)).toBe(0);
  expect(await nodeStartsFor('UserPromptSubmit', { prompt: '' })).toBe(0);
  expect(await nodeStartsFor('UserPromptSubmit', { prompt: '{"prompt":""}', submitted_prompt: '' })).toBe(1);
  expect(await nodeStartsFor('PermissionRequest', call)).toBe(1);
  expect(await nodeStartsFor('PreToolUse', call)).toBe(1);
  expect(await machine.sessions()).toMatchObject([{ state: 'working' }]);
});
