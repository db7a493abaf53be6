import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { read, write } from '../support/files.ts';
import { installedMachine } from '../support/installed.ts';
import { configure, eventually } from '../support/serving.ts';

async function answeringMachine(settings = {}) {
  const machine = await installedMachine();
  configure(machine, settings);
  await machine.cli(['install', '--no-deps', '--answers', '--agents', 'claude,opencode']);
  const result = `${machine.home}/result`;

  machine.answerableId = () =>
    eventually(async () => {
      const [{ request }] = await machine.sessions();
      expect(request.answerable).toBe(true);
      return request.id;
    });
  // The command leaves its parents, since the tests themselves may be running beneath an agent.
  machine.answer = async (...words) => {
    const script = `("$@" >"$0.new" 2>&1; mv "$0.new" "$0") >/dev/null 2>&1 </dev/null &`;
    await machine.run('/bin/sh', ['-c', script, result, machine.paths.launcher, 'answer', ...words]);
    return eventually(() => read(result).trim());
  };
  return machine;
}

const entryIn = (machine) =>
  JSON.parse(read(`${machine.home}/.claude/settings.json`)).hooks.PermissionRequest;

/** A stand-in for Claude Code at a dialog, with the hook that install registered. */
function openDialog(machine, env = {}) {
  const agent = machine.agentProcess();
  const transcript = write(`${machine.home}/transcript.jsonl`, '');
  const register = (status) =>
    write(`${machine.home}/.claude/sessions/${agent.pid}.json`, {
      sessionId: 's',
      cwd: machine.home,
      status,
      waitingFor: 'permission prompt',
      updatedAt: Date.now(),
    });
  register('waiting');
  const payload = {
    hook_event_name: 'PermissionRequest',
    session_id: 's',
    transcript_path: transcript,
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  };
  const hook = machine.run('/bin/sh', ['-c', entryIn(machine)[0].hooks[0].command], {
    input: JSON.stringify(payload),
    env: { CLAUDE_PID: `${agent.pid}`, CLAUDE_CODE_ENTRYPOINT: 'cli', ...env },
  });
  return { agent, hook, transcript, register };
}

const SILENT = { exitCode: 0, stdout: '', stderr: '' };

describe('the installed hook', () => {
  it('is registered by --answers, stays through an install, and --no-answers gives the file back', async () => {
    const machine = await installedMachine();
    const before = entryIn(machine);

    await machine.cli(['install', '--no-deps', '--answers']);
    await machine.cli(['install', '--no-deps']);
    expect(entryIn(machine)).toMatchObject([
      { hooks: [{ command: expect.stringMatching(/ hook claude wait$/), timeout: 86_400 }] },
    ]);

    await machine.cli(['install', '--no-deps', '--no-answers']);
    expect(entryIn(machine)).toEqual(before);
  });

  it('prints the decision and nothing else', async () => {
    const machine = await answeringMachine();
    const { hook, transcript } = openDialog(machine);

    const answer = machine.answer(await machine.answerableId(), 'deny', 'Not now');
    const { stdout, exitCode } = await hook;
    const attachment = { type: 'hook_permission_decision', decision: 'deny', toolUseID: 'toolu_1' };
    fs.appendFileSync(transcript, `${JSON.stringify({ attachment })}\n`);

    expect([exitCode, JSON.parse(stdout)]).toEqual([
      0,
      {
        hookSpecificOutput: {
          hookEventName: 'PermissionRequest',
          decision: { behavior: 'deny', message: 'Not now' },
        },
      },
    ]);
    expect(await answer).toBe('Denied.');
  });

  it.each([
    ['the terminal has answered', 1, ({ register }) => register('busy')],
    ['the terminal has answered, with no daemon', 0, ({ register }) => register('busy')],
    ['its agent is killed', 0, ({ agent }) => agent.kill('SIGKILL')],
    ['answering is turned off', 0, (_, machine) => machine.cli(['install', '--no-deps', '--no-answers'])],
    ['claudebar is uninstalled', 0, (_, machine) => machine.cli(['uninstall'])],
  ])('leaves in silence when %s', async (_, BOARD_DAEMON, end) => {
    const machine = await answeringMachine({ BOARD_DAEMON });
    const dialog = openDialog(machine);
    await machine.answerableId();

    await end(dialog, machine);

    expect(await dialog.hook).toMatchObject(SILENT);
  });

  it.each([
    ['for claude -p', () => ({ CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' })],
    [
      'with answering off',
      ({ paths }) => void write(paths.manifest, { ...JSON.parse(read(paths.manifest)), answers: false }),
    ],
    ['if its program is damaged', ({ paths }) => void write(`${paths.lib}/waiter.cjs`, 'not JavaScript (')],
  ])('records the request and does not wait %s', async (_, arrange) => {
    const machine = await answeringMachine();

    expect(await openDialog(machine, arrange(machine)).hook).toMatchObject(SILENT);

    expect(JSON.parse((await machine.cli(['status', '--json', '--all'])).stdout).sessions).toMatchObject([
      { request: { text: 'ls', answerable: false } },
    ]);
  });

  it('does not hold a dialog back for a day if recording hangs', async () => {
    const machine = await answeringMachine();
    const pidFile = `${machine.home}/hung.pid`;
    write(
      `${machine.paths.lib}/start.cjs`,
      `require('fs').writeFileSync(${JSON.stringify(pidFile)}, '' + process.pid); setInterval(() => {}, 1000);`,
    );
    onTestFinished(() => {
      fs.rmSync(`${machine.paths.lib}/start.cjs`);
      process.kill(Number(read(pidFile)));
    });

    expect((await openDialog(machine).hook).stdout).toBe('');
  });

  it('is missed by doctor if its entry does not wait', async () => {
    const machine = await answeringMachine();
    const settings = `${machine.home}/.claude/settings.json`;
    write(settings, read(settings).replace('hook claude wait', 'hook claude'));

    expect((await machine.cli(['doctor'])).stdout).toContain('lacks the hook that waits for an answer');
  });

  it("carries an answer to OpenCode's plugin", async () => {
    const machine = await answeringMachine();
    const plugin = write(
      `${machine.home}/p.mjs`,
      read(`${machine.home}/.config/opencode/plugins/claudebar.js`),
    );
    const script = `
      const { default: plugin } = await import(${JSON.stringify(pathToFileURL(plugin).href)});
      const post = async (request) => (console.log(JSON.stringify(request)), {});
      const hooks = await plugin.server({ directory: '/code/shop', client: { _client: { post } } });
      hooks.event({ event: { type: 'permission.asked', properties: { sessionID: 's', id: 'p', metadata: { command: 'ls' } } } });
      hooks.event({ event: { type: 'session.updated', properties: { info: { id: 's', title: 'Later' } } } });
      setTimeout(() => {}, 60000);`;
    const agent = machine.run(process.execPath, ['--input-type=module', '-e', script]);

    await eventually(async () => expect(await machine.sessions()).toMatchObject([{ title: 'Later' }]));
    expect(await machine.answer(await machine.answerableId(), 'allow')).toBe('Allowed.');

    agent.kill('SIGKILL');
    expect(JSON.parse((await agent).stdout)).toEqual({ url: '/permission/p/reply', body: { reply: 'once' } });
  });
});
