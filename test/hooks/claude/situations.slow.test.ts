// Recordings of teams, loops, worktrees and other situations that a board easily gets wrong.
import { describe, expect, it } from 'vitest';
import { git, repository, write } from '../../support/files.ts';
import { recordingsOf, replay } from '../../support/replay.ts';
import { hostOf } from '../../support/sandbox.ts';

const play = (code, options = {}) =>
  replay(
    recordingsOf('situations').find((name) => name.startsWith(code)),
    { folder: 'situations', ...options },
  );
const distinct = (values) => [...new Set(values)];
const at = (readings, note) => readings.findLast((reading) => reading.note.includes(note));
const withText = async (world) => ({ text: (await world.cli('status')).out });

describe.each(recordingsOf('situations'))('%s', (name) => {
  it.each([
    ['on Linux', {}],
    ['on macOS', { platform: 'darwin' }],
    ['with no hooks', { hooks: false }],
    ['on the host of its sandbox', { viewer: (sandbox) => hostOf(sandbox) }],
  ])('is right %s', async (_, options) => {
    const { readings } = await play(name, options);

    // For its first three seconds, a CLI at a start-up dialog looks like one that is still starting.
    const judged = readings.filter(({ t, truth }) => truth !== 'waiting' || t > 4000);
    expect(judged.length).toBeGreaterThan(1);
    expect(judged.map(({ shown }) => shown)).toEqual(judged.map(({ truth }) => truth));
  });
});

it.each([true, false])('follows a session into a worktree, with hooks: %s', async (hooks) => {
  const withWorktree = (world) => {
    const repo = repository(`${world.home}/project`);
    git(repo, 'worktree', 'add', '-b', 'worktree-second', `${repo}/.claude/worktrees/second`);
    return world;
  };

  const { readings } = await play('23a', { hooks, viewer: withWorktree });

  expect(at(readings, 'submitted').session.branch).toBe('main');
  expect(at(readings, 'Bash runs').session).toMatchObject({
    project: 'project',
    branch: 'worktree-second',
    recap: { isPartial: false },
  });
});

describe('a team in panes', () => {
  it.each([
    ['locally', {}],
    ['from a sandbox', { viewer: (sandbox) => hostOf(sandbox) }],
  ])('gives the teammate a named row with its own state, %s', async (_, options) => {
    const { readings } = await play('23b', options);

    // A label is dated from the lead's screen, which learns of a teammate's change a moment late.
    const firstOfEach = readings.filter(({ note }, index) => note !== readings[index - 1]?.note);
    const labelled = firstOfEach.filter(({ teammate }) => teammate);
    expect(labelled).toHaveLength(8);
    for (const { teammate: state, teammates, session } of labelled) {
      expect(teammates).toMatchObject([
        { state, title: 'checker', lead: session.id, prompt: null, background: false, unseen: false },
      ]);
    }
    expect(at(readings, 'dialog').session.detail).toBe('./slow.sh 6');
    expect(at(readings, 'all idle').session).toMatchObject({ reason: 'done', unseen: true });
  });

  it('lists the teammate below its lead, and counts their one dialog once', async () => {
    const { readings } = await play('23b', { inspect: withText });

    expect(at(readings, 'dialog').text).toMatch(
      /^✳ 🔴1\n[^]*Needs you\n🔴 project [^]*\n🔴 └ project .*teammate/,
    );
    expect(at(readings, 'reads its report').text).toMatch(/Working\n.* project [^]* └ project .*ready/);
  });
});

it.each([
  ['23b', ['form a team to check the docs', 'give it more work']],
  ['23c', ['form a team to check the docs']],
  ['23d', ['/loop watch CI']],
  ['23e', ['why does this fail']],
])('takes only typed words for the prompts of %s', async (code, prompts) => {
  for (const options of [{}, { hooks: false }, { transcript: false }]) {
    const { readings } = await play(code, options);

    expect(distinct(readings.flatMap(({ session }) => session?.prompt ?? []))).toEqual(prompts);
  }
});

it('shows when a loop wakes, and never marks a tick as unseen', async () => {
  const { readings } = await play('23d', { inspect: withText });

  const asleep = readings.find(({ note }) => note.includes('sleeps until'));
  expect(asleep.session).toMatchObject({ reason: null, wakesAt: new Date(1798277380455).toISOString() });
  expect(asleep.text).toMatch(/ready · 2s · wakes in 5\ds/);
  expect(at(readings, 'ticks').session.wakesAt).toBeNull();
  expect(distinct(readings.map(({ session }) => session.unseen))).toEqual([false]);
});

it('says that a session is suspended, and does not count it as working', async () => {
  const { readings } = await play('23f', { inspect: withText });

  expect(at(readings, 'Ctrl+Z').session).toMatchObject({ state: 'ready', reason: null, unseen: false });
  expect(at(readings, 'Ctrl+Z').text).toMatch(/project — suspended · 11s/);
});

it("keeps the context on the status line's scale while a dialog holds that line back", async () => {
  const { readings } = await play('23g', { statusLine: true });

  expect(distinct(readings.flatMap(({ session }) => session?.contextPercent ?? []))).toEqual([5, 25, 75, 76]);
});

it('follows limits that fall', async () => {
  const inspect = async (world) => ({ usage: (await world.board()).usage.map(({ percent }) => percent) });

  const { readings } = await play('23h', { statusLine: true, inspect });

  expect(at(readings, 'from now').usage).toEqual([93, 60]);
  expect(readings.at(-1).usage).toEqual([4, 1]);
});

it('shows the line breaks and the end of a long command', async () => {
  const { readings } = await play('23l', { inspect: withText });

  expect(at(readings, 'Bash dialog').text).toMatch(/\$ cd packages\/api .*↵.*git push --force origin main\n/);
});

describe.each([
  ['with every source', {}],
  ['with no hooks', { hooks: false }],
  ['with no transcript', { transcript: false }],
  ['on the host of its sandbox', { viewer: (sandbox) => hostOf(sandbox) }],
])('%s', (_, options) => {
  it.each([
    ['23i', true, 'Which one do you want me to do?'],
    ['23j', false, expect.stringMatching(/^I looked at the legacy_id column\. /)],
    ['23k', true, 'Want me to also remove the unused index on that table?'],
  ])('%s ends ready, and asks the user: %s', async (code, asksYou, message) => {
    const { readings } = await play(code, options);

    expect(readings.findLast(({ truth }) => truth === 'ready').session).toMatchObject({ asksYou, message });
  });

  it.each([
    [
      '23l',
      {
        kind: 'command',
        description: 'Reset the database and force-push main',
        text: expect.stringMatching(/^cd packages\/api && \\\n {2}export [^]*git push --force origin main$/),
      },
    ],
    [
      '23m',
      {
        kind: 'edit',
        description: '+2 −1',
        text: expect.stringContaining('\n-  return "Helo " + n;\n+  const name = n.trim();\n'),
      },
    ],
    ['23o', { kind: 'mcp', text: 'postgres: execute_sql\ndatabase: production\nsql: DROP TABLE orders;' }],
  ])('%s has its whole request while it is blocked, and none after', async (code, request) => {
    const { readings } = await play(code, options);

    const requestsIn = (isBlocked) =>
      readings
        .filter(({ truth }) => (truth === 'permission') === isBlocked)
        .map(({ session }) => session?.request);
    expect(requestsIn(true)).toMatchObject([request, request]);
    expect(requestsIn(false).filter(Boolean)).toEqual([]);
  });
});

it('says that a Write empties a file, and how many lines are lost', async () => {
  const withFile = (world) => (write(`${world.home}/project/greet.js`, 'one\ntwo\nthree\n'), world);

  const { readings } = await play('23n', { viewer: withFile, inspect: withText });

  const { text, session } = readings.findLast(({ truth }) => truth === 'permission');
  expect(text).toContain('$ Write greet.js · empties the file, +0 −3\n');
  expect(session.request.text).toContain('\n-one\n-two\n-three');
});

it('replaces the row of a start-up dialog with that of its session', async () => {
  const { readings } = await play('23p');

  expect(at(readings, 'folder-trust').session).toMatchObject({ reason: 'startup', project: 'project' });
  expect(at(readings, 'trusted').session).toMatchObject({ state: 'working', prompt: 'please say hello' });
});
