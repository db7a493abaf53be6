import { describe, expect, it, vi } from 'vitest';
import { filesIn, read, write } from '../support/files.ts';
import { installedMachine } from '../support/installed.ts';

const WAIT_OPTIONS = { timeout: 15_000 };

describe('as installed, with no daemon', () => {
  async function blockedMachine(command = 'make') {
    const machine = await installedMachine();
    machine.env.BOARD_DAEMON = '0';
    const request = {
      hook_event_name: 'PermissionRequest',
      session_id: 's',
      tool_name: 'Bash',
      tool_input: { command },
    };
    await machine.hook(request, { CLAUDE_PID: `${machine.agentProcess().pid}` });
    // The event is backdated, so that the test need not wait for the state to settle.
    const [file] = filesIn(machine.paths.sessions);
    const entry = JSON.parse(read(file));
    write(file, { ...entry, event: { ...entry.event, at: entry.event.at - 1600 } });
    return { machine, request };
  }

  it('sends one alert from twelve overlapping runs', async () => {
    const { machine } = await blockedMachine();

    await Promise.all(
      Array.from({ length: 12 }, () => machine.run(machine.plugin, [], { env: { SWIFTBAR: '1' } })),
    );

    await vi.waitFor(
      () => expect(machine.calls().filter((call) => call.includes('swiftbar://notify'))).toHaveLength(1),
      WAIT_OPTIONS,
    );
  });

  it.runIf(process.platform === 'linux')(
    'escapes markup for notify-send, and focuses the session on a click',
    async () => {
      const { machine } = await blockedMachine('cat <a >b && echo \\n');
      write(
        `${machine.stubs}/notify-send`,
        `#!/bin/sh\nprintf '%s\\n' "$5" >>${machine.stubs}/calls\necho default\n`,
      );

      await machine.cli(['menu', '--host', 'waybar']);

      await vi.waitFor(
        () => expect(filesIn(machine.paths.marks)).toEqual([expect.stringMatching(/seen.json$/)]),
        WAIT_OPTIONS,
      );
      expect(machine.calls()[0]).toBe('needs approval · $ cat &lt;a &gt;b &amp;&amp; echo \\\\n');
    },
  );
});
