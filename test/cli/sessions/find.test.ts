import { describe, expect, it } from 'vitest';
import { tagOf } from '../../../render/names.ts';
import { hostWorld } from '../../support/sandbox.ts';
import { createWorld, HOUR, MINUTE } from '../../support/world.ts';
import { addGuest, addSession, createDesk, resolve } from './desk.ts';

const NO_MATCH = 1;
const AMBIGUOUS = 2;

it('takes a session as a person would name it', async () => {
  const { world, keys } = await createDesk();
  await world.cli('rename', keys.docs, 'The Manual');
  const cases = {
    [keys.login]: keys.login,
    [keys.login.toUpperCase()]: keys.login,
    [keys.login.slice(0, -3)]: keys.login,
    [tagOf({ key: keys.tests })]: keys.tests,
    [`shop ${tagOf({ key: keys.tests }).slice(1)}`]: keys.tests,
    'a1f0-one': keys.login,
    A1F7: keys.tests,
    'night shift': keys.named,
    'night-shift': keys.named,
    NIGHT: keys.named,
    docs: keys.docs,
    'the manual': keys.docs,
    'feat/coupons': keys.coupons,
    coup: keys.coupons,
    登录: keys.coupons,
    'fix login': keys.login,
    'login  FIX': keys.login,
    'cafe\u0301': keys.api,
    'shop-api': keys.api,
    'api main': keys.api,
    'shop flaky': keys.tests,
    'shop @ main · Fix flaky tests': keys.tests,
    'shop @ m…ky tests': keys.tests,
    shop: AMBIGUOUS,
    'shop main': AMBIGUOUS,
    fix: AMBIGUOUS,
    a1f: AMBIGUOUS,
    // This begins both an id and a project.
    d: AMBIGUOUS,
    ogin: NO_MATCH,
    'login flaky': NO_MATCH,
    '.*': NO_MATCH,
    '@': NO_MATCH,
  };

  for (const [given, meant] of Object.entries(cases)) {
    expect(await resolve(world, given), given).toBe(meant);
    expect(await resolve(world, ...given.split(' ')), `${given}, unquoted`).toBe(meant);
  }
});

it('prefers an exact name to a longer one', async () => {
  const world = createWorld();
  const shop = await addSession(world, 'one');
  await addSession(world, 'two', { project: 'shop-api', title: 'Mirror the shop' });
  const logs = await addSession(world, 'three', { project: 'ops', title: 'Rotate the log' });
  await addSession(world, 'four', { project: 'web', title: 'Fix login' });

  expect(await resolve(world, 'shop')).toBe(shop);
  expect(await resolve(world, 'shop', 'main')).toBe(shop);
  expect(await resolve(world, 'log')).toBe(logs);
});

it('finds a hidden session, which never makes a visible one ambiguous', async () => {
  const world = createWorld();
  const visible = await addSession(world, 'one', { title: 'Fix login' });
  const hidden = await addSession(world, 'two', { title: 'Fix tests' });
  await world.cli('dismiss', hidden);

  expect(await resolve(world, 'shop')).toBe(visible);
  expect(await resolve(world, 'fix')).toBe(visible);
  expect(await resolve(world, 'tests')).toBe(hidden);
});

describe('an ambiguous name', () => {
  it('lists the candidates, and does nothing', async () => {
    const { world, keys } = await createDesk();

    const { code, out, err } = await world.cli('dismiss', 'fix');

    expect([code, out]).toEqual([2, '']);
    expect(err.trimEnd().split('\n').sort()).toEqual(
      [
        'claudebar: 2 sessions match "fix"; add a word, or give one of these keys.',
        `  ${keys.login}  shop @ main · Fix the login form — working`,
        `  ${keys.tests}  shop @ main · Fix flaky tests — working`,
      ].sort(),
    );
    expect(await world.sessions()).toHaveLength(6);
  });

  it('shows no title with HIDE_DETAILS', async () => {
    const { world, keys } = await createDesk();
    world.env.HIDE_DETAILS = '1';

    const { err } = await world.cli('focus', 'shop');

    expect(err).toContain(tagOf({ key: keys.login }));
    expect(err).not.toMatch(/login|flaky|dependencies|登录/);
  });
});

describe('never takes another session', () => {
  it.each(['dismiss', 'clear-errors', 'snooze', 'focus', 'show', 'rename'])(
    'for an empty name in %s',
    async (verb) => {
      const world = createWorld();
      world.claude().work().fail();
      const before = await world.only();

      expect((await world.cli(verb, '')).code).toBe(NO_MATCH);
      expect((await world.cli(verb, ' ')).code).toBe(NO_MATCH);
      expect(await world.only()).toEqual(before);
    },
  );

  it('for the key or the id of one that has ended', async () => {
    const world = hostWorld();
    const session = world.claude().work();
    const ended = await session.key();
    session.kill();
    await addSession(world, `${ended}-copy`, { title: `Continue ${ended} ${session.id}`, name: ended });
    await addGuest(world, ended, { project: ended, title: ended });

    expect(await resolve(world, ended)).toBe(NO_MATCH);
    expect(await resolve(world, session.id)).toBe(NO_MATCH);
    expect((await world.cli('snooze', ended, '15m')).code).toBe(NO_MATCH);
  });

  it("for the start of an id that another's title quotes", async () => {
    const world = createWorld();
    await addSession(world, '3f2a9c1b-rest');
    await addSession(world, 'other', { title: 'Review session 3f2a9c1b' });

    expect(await resolve(world, '3f2a9c1b')).toBe(AMBIGUOUS);
  });

  it.each([
    ['its id', ({ id }) => id, 'local'],
    ['its id in capitals', ({ id }) => id.toUpperCase(), 'local'],
    ['its key', ({ key }) => key, 'local'],
    ['the start of its id', ({ id }) => id.slice(0, 8), AMBIGUOUS],
    ['the start of its key', ({ key }) => key.slice(0, -4), AMBIGUOUS],
    ['its tag', (session) => tagOf(session).slice(1), AMBIGUOUS],
  ])('when a guest calls itself after %s', async (_, imitate, outcome) => {
    const world = hostWorld();
    world.claude().work();
    const local = await world.only();
    const text = imitate(local);
    await addGuest(world, text, { title: text, project: text });
    const expected = outcome === 'local' ? local.key : outcome;

    expect(await resolve(world, text)).toBe(expected);
    await world.cli('dismiss', local.key);
    expect(await resolve(world, text)).toBe(expected);
  });
});

it("finds a guest by its id, project or machine, and a project that has a key's shape", async () => {
  const world = hostWorld();
  const local = await addSession(world, 'one', { project: 'claude-orchestrator' });
  const guest = await addGuest(world, 'nightly');

  for (const given of ['nightly', 'elsewhere', 'box', '📦 box · elsewhere @ trunk'])
    expect(await resolve(world, given), given).toBe(guest);
  expect(await resolve(world, 'claude-orchestrator')).toBe(local);
});

describe('snooze', () => {
  it.each([
    ['fix login', 'login', HOUR],
    ['fix login 2h', 'login', 2 * HOUR],
    ['night 20', 'named', 20 * MINUTE],
  ])('%s tells the name from the time', async (words, meant, length) => {
    const { world, keys } = await createDesk();

    await world.cli('snooze', ...words.split(' '));

    expect((await world.sessions()).filter(({ snoozedUntil }) => snoozedUntil)).toMatchObject([
      { key: keys[meant], snoozedUntil: new Date(world.now + length).toISOString() },
    ]);
  });

  it.each([
    [['issue', '15'], '"15" could be part of the name "issue 15"'],
    [['night', 'soon'], 'No live session matches "night soon", and "soon" is not a time'],
    [['night', ''], '"" is not a time'],
  ])('refuses %j', async (words, complaint) => {
    const { world } = await createDesk();
    await addSession(world, 'seven', { project: 'issue' });

    expect(await world.cli('snooze', ...words)).toMatchObject({
      code: 2,
      err: expect.stringContaining(complaint),
    });
    expect((await world.sessions()).filter(({ snoozedUntil }) => snoozedUntil)).toEqual([]);
  });
});

it('explains a session that is named in several words', async () => {
  const { world, keys } = await createDesk();

  expect(await world.cli('explain', 'fix', 'login')).toEqual(await world.cli('explain', keys.login));
});
