import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesIn, read, write } from '../../support/files.ts';
import { installedMachine, machineWithAllAgents } from '../../support/installed.ts';
import { eventually } from '../../support/serving.ts';

const request = {
  hook_event_name: 'PermissionRequest',
  session_id: 's',
  tool_name: 'Bash',
  tool_input: { command: 'make' },
};

/** On a real Mac, doctor also looks for a menu host, and none runs the throwaway home's plugin. */
const FAILED_CHECK = /^✗ (?!Neither SwiftBar|SwiftBar runs|xbar runs)/m;

describe('doctor', () => {
  it('passes a good install and leaves no row behind', async () => {
    const machine = await installedMachine();

    const { stdout } = await machine.cli(['doctor']);

    expect(stdout).toContain('reached the store');
    expect(stdout).toContain('draws the menu');
    expect(stdout).not.toMatch(FAILED_CHECK);
    expect(filesIn(machine.paths.sessions)).toEqual([]);
  });

  it('replaces a Node that no longer starts, and tells that it failed', async () => {
    const machine = await installedMachine();
    write(machine.paths.nodePath, '/usr/bin/false\n');
    await machine.hook(request);
    write(machine.paths.nodePath, '/usr/bin/false\n');

    expect((await machine.cli(['doctor'])).stdout).toMatch(
      /reached the store[^]*Node was missing or did not run it/,
    );
  });

  const settings = ({ home }) => `${home}/.claude/settings.json`;
  it.each([
    [
      'removed hooks',
      (machine) => write(settings(machine), '{}'),
      /lacks claudebar's hooks.*\n.*claudebar install/,
    ],
    ['unparsable settings', (machine) => write(settings(machine), '{'), /not valid JSON/],
    [
      'disabled hooks',
      (machine) =>
        write(settings(machine), { ...JSON.parse(read(settings(machine))), disableAllHooks: true }),
      /Remove "disableAllHooks"/,
    ],
    [
      'a downgraded CLI',
      ({ stubs }) => write(`${stubs}/claude`, '#!/bin/sh\necho 2.1.292'),
      /do not suit this release: Interrupt/,
    ],
    ['a damaged hook', ({ paths }) => write(`${paths.lib}/hook.cjs`, '{{{'), /did not reach the store/],
    ['a missing plugin', ({ plugin }) => fs.rmSync(plugin), /is missing\n.*claudebar install/],
    [
      'a bad setting',
      ({ paths }) => write(paths.config, 'BAR_THEME=goat'),
      /BAR_THEME=goat.*\n.*default, cow or shapes/,
    ],
  ])('fails and gives the fix for %s', async (_, spoil, finding) => {
    const machine = await installedMachine();
    spoil(machine);

    expect(await machine.cli(['doctor'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(finding),
    });
  });
});

it('doctor checks every agent, and names a missing plugin', async () => {
  const machine = await machineWithAllAgents();
  const healthy = await machine.cli(['doctor']);
  expect(healthy.stdout).not.toMatch(FAILED_CHECK);
  expect(healthy.stdout.match(/reached the store/g)).toHaveLength(10);
  expect(healthy.exitCode).toBe(process.platform === 'darwin' ? 1 : 0);
  expect(await machine.sessions()).toEqual([]);

  fs.rmSync(`${machine.home}/.config/opencode/plugins/claudebar/tui.js`);

  expect((await machine.cli(['doctor'])).stdout).toContain(
    "✗ ~/.config/opencode lacks claudebar's plugins/claudebar/tui.js",
  );
});

it('doctor leaves nothing of its test events in the store, with the daemon running', async () => {
  const machine = await machineWithAllAgents();
  const cwd = `${machine.home}/shop`;
  fs.mkdirSync(cwd);
  await machine.hook({ ...request, cwd }, { CLAUDE_PID: String(machine.agentProcess().pid) });
  const projects = () => JSON.parse(read(machine.paths.projects)).projects.map(({ dir }) => dir);
  await eventually(() => expect([projects(), fs.existsSync(machine.paths.daemon)]).toEqual([[cwd], true]));
  const stored = () =>
    filesIn(machine.paths.home).filter((file) => !/\/alerts\/|\/cache\/(?!doctor|unblocked)/.test(file));
  const before = stored();

  const { stdout } = await machine.cli(['doctor']);

  expect(stdout).toContain('The daemon is running');
  expect([projects(), stored(), (await machine.sessions()).length]).toEqual([[cwd], before, 1]);
});
