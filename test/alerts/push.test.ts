import { describe, expect, it } from 'vitest';
import { awayWorld } from '../support/away.ts';
import { fakeWebhook } from '../support/fake-webhook.ts';
import { filesIn, read, write } from '../support/files.ts';
import { relayTo, TOKEN } from '../support/hub.ts';
import { relayOf } from '../support/sandbox.ts';
import { configure, eventually, startServe } from '../support/serving.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../support/world.ts';

async function pushing(settings = {}) {
  const world = awayWorld();
  const webhook = await fakeWebhook();
  configure(world, { ALERT_PUSH_URL: webhook.url, ...settings });
  /** Lets time pass under refreshes, runs the senders that they start, and returns when each request came. */
  async function during(ms, step = 5 * SECOND) {
    const times = [];
    for (let passed = step; passed <= ms; passed += step) {
      world.pass(step);
      await world.board();
      const before = webhook.received.length;
      for (const { argv } of world.detached.splice(0))
        if (argv[1] === 'send-alert') await world.cli(...argv.slice(1));
      times.push(...webhook.received.slice(before).map(() => passed / SECOND));
    }
    return times;
  }
  return { world, webhook, during };
}

it('pushes once after two minutes, with the session and the kind of need and no more', async () => {
  const { world, webhook, during } = await pushing({ ALERT_REMINDER_MINUTES: 1 });
  const session = world.named('shop').ask('npm publish');

  expect(await during(5 * MINUTE)).toEqual([120]);

  expect(webhook.received).toMatchObject([
    {
      version: 1,
      title: '🔴 shop',
      message: 'needs approval',
      count: 1,
      sessions: [{ key: await session.key(), state: 'permission' }],
    },
  ]);
  expect(JSON.stringify(webhook.received)).not.toMatch(/npm publish|Title of|fix the tests/);
});

it('does not tell two sessions in one place apart by their titles', async () => {
  const { world, webhook, during } = await pushing();
  for (const aiTitle of ['Secret plan', 'Secret deal'])
    world.named('shop').append({ type: 'ai-title', aiTitle }).fail('Secret error');

  await during(3 * MINUTE);

  expect(webhook.received).toMatchObject([{ count: 2 }]);
  expect(JSON.stringify(webhook.received)).not.toContain('Secret');
});

it.each([
  [{ ALERT_PUSH_DETAILS: 1 }, 'needs approval · $ npm publish · ↳ Title of shop'],
  [{ ALERT_PUSH_DETAILS: 1, HIDE_DETAILS: 1 }, 'needs approval'],
])('with %j says "%s"', async (settings, message) => {
  const { world, webhook, during } = await pushing(settings);
  world.named('shop').ask('npm publish');

  await during(2 * MINUTE);

  expect(webhook.received).toMatchObject([{ message }]);
});

it("keeps a session's text from becoming markup or a mention in Slack and Discord", async () => {
  const { world, webhook, during } = await pushing({ ALERT_PUSH_DETAILS: 1 });
  world.named('shop').ask('<!channel> [a](b) *x*');

  await during(2 * MINUTE);

  expect(webhook.received).toMatchObject([
    {
      text: expect.stringContaining('&lt;!channel&gt; [a](b) *x*'),
      mrkdwn: false,
      content: expect.stringContaining(String.raw`\<!channel\> \[a\](b) \*x\*`),
      allowed_mentions: { parse: [] },
    },
  ]);
});

it.each([
  ['is answered in time', (_, session) => session.register('busy')],
  ['is dismissed', (world) => world.cli('dismiss', 'shop')],
  ['ends', (_, session) => session.kill()],
])('pushes nothing for a session that %s', async (_, change) => {
  const { world, during } = await pushing();
  const session = world.named('shop').ask();
  await during(115 * SECOND);

  await change(world, session);

  expect(await during(3 * MINUTE)).toEqual([]);
});

it('begins the minutes again when a snooze ends, and for the next request', async () => {
  const { world, during } = await pushing();
  const session = world.named('shop').ask();
  await world.cli('snooze', 'shop', '3m');
  expect(await during(6 * MINUTE)).toEqual([300]);

  session.register('busy').question();

  expect(await during(3 * MINUTE)).toEqual([120]);
});

it('pushes a finished session only once it has escalated', async () => {
  const { world, during } = await pushing({ ALERT_ON_FINISH: 1, IDLE_ESCALATE_MINUTES: 3 });
  world.named('shop').finish();

  expect(await during(7 * MINUTE)).toEqual([300]);
});

it('makes one push of a burst, and holds none up for a later session', async () => {
  const { world, webhook, during } = await pushing();
  for (const [name, seconds] of [
    ['shop', 10],
    ['blog', 40],
    ['api', 0],
  ]) {
    world.named(name).ask();
    world.pass(seconds * SECOND);
  }

  expect(await during(3 * MINUTE)).toEqual([80, 120]);
  expect(webhook.received.map(({ title }) => title)).toEqual(['2 sessions need you', '🔴 api']);
});

it('sends one push, however many senders were started', async () => {
  const { world, webhook } = await pushing();
  world.named('shop').ask();
  world.pass(3 * MINUTE);

  await Promise.all([1, 2, 3].map(() => world.cli('send-alert', 'push')));

  expect(webhook.received).toHaveLength(1);
});

describe('a push that fails', () => {
  async function failing(...replies) {
    const setup = await pushing({ ALERT_PUSH_MINUTES: 0 });
    setup.webhook.replies.push(...replies);
    return { ...setup, session: setup.world.named('shop').ask() };
  }

  it.each([
    ['with back-off', [[500], [502], [404], [302, { Location: '/elsewhere' }]], [5, 10, 20, 40, 80]],
    ['when Retry-After says', [[429, { 'Retry-After': '90' }]], [5, 95]],
    ['a minute after a bare 429', [[429]], [5, 65]],
  ])('is tried again %s', async (_, replies, times) => {
    const { during } = await failing(...replies);

    expect(await during(3 * MINUTE)).toEqual(times);
  });

  it('is dropped once it no longer applies', async () => {
    const { during, session } = await failing([500]);
    await during(5 * SECOND);

    session.register('busy');

    expect(await during(MINUTE)).toEqual([]);
  });

  it('is named by doctor until a test arrives, and its URL by nothing', async () => {
    const { world, during } = await failing([403]);
    write(world.paths.launcher, '');
    await during(5 * SECOND);

    const outputs = [
      await world.cli('doctor'),
      await world.cli('doctor', '--report'),
      await world.cli('config'),
    ];

    expect(outputs[0].out).toContain('✗ The last push failed 0s ago: HTTP 403');
    expect(JSON.stringify(outputs)).not.toContain('unguessable');
    expect(filesIn(world.paths.home).filter((file) => read(file).includes('unguessable'))).toEqual([
      world.paths.config,
    ]);
    expect((await world.cli('test-alert')).out).toBe('Sent a test to ALERT_PUSH_URL.\n');
    expect((await world.cli('doctor')).out).toContain('✓ The last push arrived');
  });

  it.each([
    ['http://127.0.0.1:1/unguessable', 'ECONNREFUSED'],
    ['http://[unguessable', 'Invalid URL'],
    ['unguessable', 'it must be an http or https URL'],
  ])('to %s fails the test with its cause', async (ALERT_PUSH_URL, cause) => {
    const { world } = await pushing({ ALERT_PUSH_URL });

    const { code, err } = await world.cli('test-alert');

    expect([code, err]).toEqual([1, expect.stringContaining(cause)]);
    expect(err).not.toContain('unguessable');
  });
});

it('leaves a push to the hub while that pushes for this computer', async () => {
  const hub = await pushing({ BUSYBAR_HUB_TOKEN: TOKEN, ALERT_PUSH_MINUTES: 0.1 });
  const client = await pushing();
  const server = await startServe(hub.world);
  client.world.named('shop').ask();
  await relayTo(server, client.world, { ALERT_PUSH_URL: client.webhook.url, ALERT_PUSH_MINUTES: 0.1 })();
  await eventually(async () => expect(await hub.world.states()).toEqual(['permission']));

  expect([await hub.during(20 * SECOND), await client.during(20 * SECOND)]).toEqual([[10], []]);
  expect(hub.webhook.received[0].title).toBe('🔴 💻 laptop · shop');
  expect(await client.during(20 * SECOND)).toEqual([15]);
});

it('begins the minutes again when a snooze is ended by hand', async () => {
  const { world, during } = await pushing();
  world.named('shop').ask();
  await world.cli('snooze', 'shop');
  await during(3 * MINUTE, MINUTE);

  await world.cli('snooze', 'shop', 'off');

  expect(await during(3 * MINUTE, 20 * SECOND)).toEqual([120]);
});

it('pushes once for a session that blocked before the clock was set back', async () => {
  const { world, during } = await pushing();
  world.named('shop').ask();
  await world.board();

  world.pass(-HOUR);

  expect(await during(5 * MINUTE, 20 * SECOND)).toHaveLength(1);
});

it("does not hold a new URL to the old one's wait", async () => {
  const { world, webhook, during } = await pushing();
  webhook.replies.push([429, { 'Retry-After': '36000' }]);
  world.named('shop').ask();
  await during(3 * MINUTE, MINUTE);
  const other = await fakeWebhook();

  await world.cli('config', 'set', 'ALERT_PUSH_URL', other.url);
  await during(10 * SECOND);

  expect(other.received).toHaveLength(1);
});

it('gives each session of a burst a line, and counts those past ten', async () => {
  const { world, webhook, during } = await pushing();
  for (let index = 0; index < 12; index++) world.named(`project-${index}`).ask();

  await during(3 * MINUTE, MINUTE);

  expect(webhook.received[0].message).toMatch(/^(?:🔴 project-\d+: needs approval\n){10}2 more$/u);
});

it("keeps ntfy from reading a command's backslash and n as a line break", async () => {
  const { world, webhook, during } = await pushing({ ALERT_PUSH_DETAILS: 1 });
  world.named('shop').ask(String.raw`printf a\nb`);

  await during(3 * MINUTE, MINUTE);

  expect(webhook.received[0].ntfy.message).toContain('a\\\u2060nb');
});

describe("a guest's session", () => {
  async function blockedGuest() {
    const { world, webhook, during } = await pushing();
    const guest = createWorld();
    const relay = relayOf(guest, world);
    const key = await guest.claude().work().ask().key();
    async function relayFor(ms) {
      for (let passed = 0; passed < ms; passed += 20 * SECOND) {
        await relay();
        guest.pass(20 * SECOND);
        await during(20 * SECOND, 20 * SECOND);
      }
    }
    return { world, guest, key, webhook, relayFor };
  }

  it.each(['snooze', 'dismiss'])('is not pushed after %s on its own machine', async (command) => {
    const { guest, key, webhook, relayFor } = await blockedGuest();

    await guest.cli(command, key);
    await relayFor(3 * MINUTE);

    expect(webhook.received).toEqual([]);
  });

  it('is not pushed again when it comes back, dated a little later, from being out of reach', async () => {
    const { world, guest, webhook, relayFor } = await blockedGuest();
    await relayFor(3 * MINUTE);

    world.pass(MINUTE + 2 * SECOND);
    guest.pass(MINUTE);
    await relayFor(MINUTE);

    expect(webhook.received).toHaveLength(1);
  });
});
