import { expect, it } from 'vitest';
import { daemonMachine, isAlive } from '../support/daemon.ts';
import { fakeWebhook } from '../support/fake-webhook.ts';
import { read, write } from '../support/files.ts';
import { configure, eventually } from '../support/serving.ts';

it('has the daemon push and run the program, with no menu running', async () => {
  const machine = await daemonMachine();
  const webhook = await fakeWebhook();
  const alerts = write(`${machine.stubs}/alerts`, '');
  write(`${machine.home}/my alert; true`, `#!/bin/sh\ncat >>${alerts}\n`, 0o755);
  configure(machine, {
    ALERT_PUSH_URL: webhook.url,
    ALERT_PUSH_MINUTES: 0.03,
    ALERT_PROGRAM: '~/my alert; true',
    ALERT_NOTIFICATIONS: 0,
  });

  await (await machine.session('shop')).ask('echo $(id)');

  await eventually(() =>
    expect(webhook.received).toMatchObject([{ title: '🔴 shop', message: 'needs approval' }]),
  );
  await eventually(() =>
    expect(JSON.parse(read(alerts))).toMatchObject({ sessions: [{ detail: 'echo $(id)' }] }),
  );
});

it('kills a program at its time limit, with what it has started, and tells doctor', async () => {
  const machine = await daemonMachine();
  const pidFile = `${machine.stubs}/child`;
  const ALERT_PROGRAM = write(
    `${machine.stubs}/hang`,
    `#!/bin/sh\nsleep 600 &\necho $! >${pidFile}\nwait\n`,
    0o755,
  );
  configure(machine, { ALERT_PROGRAM });

  await machine.cli(['send-alert', 'program'], { input: '{}' });

  await eventually(() => expect(isAlive(Number(read(pidFile)))).toBe(false));
  expect((await machine.cli(['doctor'])).stdout).toMatch(/ALERT_PROGRAM failed .* timed out/);
});

it('draws from the daemon for a caller with a URL in its environment, and saves nothing of it', async () => {
  const machine = await daemonMachine();
  await machine.session('shop');
  await machine.runningDaemon();

  const menu = await machine.saved(() => machine.menu({ ALERT_PUSH_URL: 'http://127.0.0.1:1/unguessable' }));

  expect(menu).not.toContain('ALERT_PUSH_URL');
  expect((await machine.run('grep', ['-r', 'unguessable', machine.paths.home])).stdout).toBe('');
  expect(await machine.menu({ ALERT_PUSH_URL: 'topic' })).toContain('ALERT_PUSH_URL=… is not valid');
});
