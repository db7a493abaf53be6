import fs from 'node:fs';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { read, write } from '../support/files.ts';
import { emptyMachine, installedMachine } from '../support/installed.ts';
import { eventually } from '../support/tmux.ts';
import { requireTools } from '../support/tools.ts';

const THEIR_HOOK = { hooks: [{ type: 'command', command: 'dockers-own-hook' }] };

function lifecycleOf(kit, format) {
  if (format === 'v2') return parseYaml(read(`${kit}/v2/spec.yaml`)).setup;
  return parseYaml(read(`${kit}/v3/claudebar.yaml`)).capabilities[0].config;
}

describe.runIf(process.platform === 'linux').each(['v2', 'v3'])(
  'the %s kit, in mount and pid namespaces',
  (format) => {
    beforeEach((test) => requireTools(test, 'unshare', 'mount', 'pgrep'));

    /** Runs the kit's commands and then `script`, with a private /home and /opt. Only the bridge is shared. */
    async function inSandbox(script, { bridge = true, node = true, program = 'bin/claude' } = {}) {
      const host = await installedMachine();
      const disk = emptyMachine('disk').home;
      const { install, startup } = lifecycleOf(host.paths.kit, format);
      const [, from, to] = /COPY (\S+) (\S+)/.exec(read(`${host.paths.kit}/v3/claudebar.dockerfile`));
      const [files, target] = format === 'v2' ? ['v2/files/home', '/home/agent'] : [`v3/${from}`, to];
      fs.cpSync(`${host.paths.kit}/${files}`, disk + target, { recursive: true });
      write(`${disk}/home/agent/.claude/settings.json`, { hooks: { Stop: [THEIR_HOOK] } });
      for (const dir of ['opt', 'bin', ...(bridge ? ['home/me/.claude-signals'] : [])])
        fs.mkdirSync(`${disk}/${dir}`, { recursive: true });
      write(`${disk}/${program}`, read(`${host.stubs}/claude`), 0o755);
      // The host's Node may itself be under /home or /opt.
      write(`${disk}/bin/node`, '#!/bin/sh\nexit 1\n', 0o755);

      const enter = `set -e
      ${node ? `mount --bind "$NODE" ${disk}/bin/node` : ''}
      ${bridge ? `mount --bind ${host.paths.bridge} ${disk}/home/me/.claude-signals` : ''}
      mount --rbind ${disk}/home /home; mount --bind ${disk}/opt /opt
      PATH=${disk}/bin:/usr/bin:/bin
      env -i PATH=$PATH HOME=/root sh -c "$INSTALL"
      env -i PATH=$PATH HOME=/home/agent sh -c "$STARTUP"
      exec env -i PATH=$PATH HOME=/home/agent SANDBOX_NAME=kit-box sh -c "$SCRIPT"`;
      const env = {
        NODE: process.execPath,
        INSTALL: install[0].command,
        STARTUP: startup[0].command[2],
        SCRIPT: script,
      };
      const sandbox = host.run(
        'unshare',
        ['-r', '-m', '-p', '-f', '--kill-child', '--mount-proc', 'sh', '-c', enter],
        { env },
      );
      onTestFinished(() => void sandbox.kill('SIGKILL'));
      return { host, sandbox, home: `${disk}/home/agent` };
    }

    const fire = (event, id = 's') =>
      `echo '{"hook_event_name":"${event}","session_id":"${id}","cwd":"/home/agent"}' | CLAUDE_PID=$agent ~/.claudebar/bin/claudebar hook claude`;
    const until = (condition) => `until ${condition}; do sleep 0.1; done`;
    const relays = "$(pgrep -c -f 'cjs bridge rela[y]')";

    it.each([
      ['copilot', 'copilot', '.copilot/hooks/claudebar.json', 'hooks.userPromptSubmitted[0].bash'],
      ['cursor', 'cursor-agent', '.cursor/hooks.json', 'hooks.beforeSubmitPrompt[0].command'],
    ])("puts a %s sandbox's session on the host's board", async (agent, command, file, entry) => {
      const payload = JSON.stringify({
        sessionId: 's',
        conversation_id: 's',
        hook_event_name: 'beforeSubmitPrompt',
      });
      const standIn = `child_process.execSync(require("/home/agent/${file}").${entry}, { stdio: "inherit" })`;
      const { host } = await inSandbox(
        `echo '${payload}' | node -e '${standIn}; setInterval(() => {}, 1000)'`,
        {
          program: `home/agent/.local/bin/${command}`,
        },
      );

      await eventually(async () =>
        expect(await host.sessions()).toMatchObject([{ agent, state: 'working', origin: 'sbx:kit-box' }]),
      );
    });

    it('keeps existing hooks, runs one relay for many hooks, and the relay leaves with the last session', async () => {
      const { host, sandbox, home } = await inSandbox(`sleep 600 & agent=$!
      ${['a', 'b', 'c'].map((id) => `${fire('PermissionRequest', id)} &`).join('\n')}
      ${until('[ -e ~/seen ]')}; ${until(`[ ${relays} = 1 ]`)}
      kill $agent; wait; ${until(`[ ${relays} = 0 ]`)}`);

      await eventually(async () =>
        expect(await host.sessions()).toMatchObject(
          Array(3).fill({ state: 'permission', origin: 'sbx:kit-box' }),
        ),
      );
      write(`${home}/seen`, '');

      expect(await sandbox).toMatchObject({ exitCode: 0, stderr: '' });
      expect(await host.sessions()).toEqual([]);
      expect(JSON.parse(read(`${home}/.claude/settings.json`)).hooks.Stop).toEqual([
        THEIR_HOOK,
        expect.anything(),
      ]);
      expect(fs.readdirSync(home).filter((name) => /signals|config/.test(name))).toEqual([]);
    });

    it('starts a killed relay again, with no hook to do it', async () => {
      const relay = "$(cut -d' ' -f2 ~/.claudebar/relay.pid)";
      const { sandbox } =
        await inSandbox(`agent=$$; ${fire('PermissionRequest')}; ${until('[ -e ~/.claudebar/relay.pid ]')}
      first=${relay}; kill -9 $first; ${until(`[ ${relay} != $first ]`)}; echo again`);

      expect((await sandbox).stdout).toMatch(/again$/);
    });

    it('says when the bridge is not mounted, and the hooks stay silent', async () => {
      const { sandbox } = await inSandbox(
        `agent=$$; ${fire('SessionStart')} && cat ~/.claudebar/failures.log`,
        {
          bridge: false,
        },
      );

      const { exitCode, stdout, stderr } = await sandbox;

      expect(exitCode).toBe(0);
      expect(stderr.match(/bridge is not mounted/g)).toHaveLength(2);
      expect(stdout).toContain('bridge is not mounted');
    });

    it('shows a missing bridge in the status line, with the remedy, and once in doctor', async () => {
      const claudebar = '~/.claudebar/bin/claudebar';
      const { sandbox } = await inSandbox(
        `for _ in 1 2 3; do echo '{"session_id":"s"}' | CLAUDE_CONFIG_DIR=/opt ${claudebar} statusline; sleep 1; done
        ${claudebar} doctor >&2`,
        { bridge: false },
      );

      const { stdout, stderr } = await sandbox;

      expect(stdout.match(/claudebar: The bridge is not mounted.*as an extra path/g)).toHaveLength(3);
      // The install and the kit's start-up check print the other two.
      expect(stderr.match(/bridge is not mounted/g)).toHaveLength(3);
    });

    it('says when the image has no usable Node', async () => {
      const { sandbox } = await inSandbox('true', { node: false });

      expect(await sandbox).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining('no Node.js 20 or later'),
      });
    });
  },
);
