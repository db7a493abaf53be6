import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { choiceOfNumbers } from '../../actions/answer/choices.ts';
import { requestFile } from '../../core/store/requests.ts';
import { answeringWorld, askingWorld, DATABASE, PARTS } from '../support/answering.ts';
import { filesIn, read, write } from '../support/files.ts';
import { relayOf } from '../support/sandbox.ts';
import { configure } from '../support/serving.ts';
import { createWorld } from '../support/world.ts';

const refused = (words) => ({ code: 1, out: '', err: expect.stringContaining(words) });

describe('claudebar answer', () => {
  it('is off until it is installed', async () => {
    const world = createWorld();
    world.claude().work().ask();
    const { request } = await world.only();

    expect(request.answerable).toBe(false);
    expect(await world.cli('answer', request.id, 'allow')).toEqual(refused('install --answers'));
    expect((await world.cli('show', 'project')).out).not.toMatch(/answer/i);
  });

  it('logs the time, the surface and what was asked, and keeps nothing else of the request', async () => {
    const { world, dialog, answer } = await askingWorld();

    const time = new Date(world.now).toISOString();

    await answer('deny', 'Not today');

    expect(world.answerLog()).toEqual([
      {
        version: 1,
        time,
        surface: 'command',
        request: dialog.id,
        agent: 'claude',
        folder: `${world.home}/project`,
        asked: 'npm publish',
        answer: 'deny',
        said: 'Not today',
        outcome: 'taken',
      },
    ]);
    expect(fs.statSync(world.paths.answerLog).mode & 0o777).toBe(0o600);
    expect(filesIn(world.paths.home).filter((file) => read(file).includes('npm publish'))).toEqual([
      world.paths.answerLog,
    ]);
  });

  it('has logged an answer by the time that the agent gets it', async () => {
    const { world, dialog, answer } = await askingWorld();
    let logged;
    dialog.beforeDecision = () => (logged = world.answerLog());

    await answer('allow');

    expect(logged).toMatchObject([{ asked: 'npm publish', answer: 'allow', outcome: 'unknown' }]);
    expect(world.answerLog()).toMatchObject([{ outcome: 'taken' }]);
  });

  it('lets one of two answers at once through', async () => {
    const { dialog, answer } = await askingWorld();

    const results = await Promise.all([answer('allow'), answer('deny')]);

    expect(results.map(({ code }) => code).sort()).toEqual([0, 1]);
    expect(results.map(({ err }) => err).join('')).toContain('already answered from the board');
    expect(dialog.decisions).toHaveLength(1);
  });

  it('refuses a request whose agent was killed', async () => {
    const { session, answer } = await askingWorld();
    session.kill();

    expect(await answer('allow')).toEqual(refused('no longer open'));
  });

  it('sends the user to the terminal once the waiting hook is gone', async () => {
    const { world, session, dialog, answer } = await askingWorld();
    fs.rmSync(requestFile(world.paths, dialog.id, 'waiter'));

    expect((await world.only()).request).toMatchObject({ answerable: false, answers: [] });
    expect(await answer('allow')).toEqual(refused('answer in its terminal'));
    expect((await world.cli('show', 'project')).out).toContain(
      `Answer in its terminal: claudebar focus ${await session.key()}`,
    );
  });

  it.each([
    ['is cut', 'x'.repeat(17_000), {}],
    ['HIDE_DETAILS hides', 'ls', { HIDE_DETAILS: 1 }],
  ])('can only deny a request that %s', async (_, command, settings) => {
    const { world, dialog, answer } = await askingWorld('Bash', { command });
    configure(world, settings);

    expect((await world.only()).request).toMatchObject({ answerable: false, answers: ['deny'] });
    expect(await answer('allow')).toEqual(refused('cut or hidden'));
    expect((await answer('deny')).code).toBe(0);
    expect(dialog.decisions).toMatchObject([{ behavior: 'deny' }]);
  });

  it.each([
    [['allow'], 1, 'takes only: choose, deny'],
    [['choose', 'SQLite'], 2, 'so 2, and got 1'],
    [['choose', 'SQLite', ' '], 1, 'each question needs an option'],
    [['choose', '--option', '1'], 1, 'each question needs an option'],
    [['allow', 'now'], 2, 'takes no further words'],
    [['deny', 'x'.repeat(4001)], 1, 'at most 4,000'],
    [['maybe'], 2, 'allow, always, choose, deny'],
  ])('sends nothing for the wrong answer %#', async (words, code, message) => {
    const { dialog, answer } = await askingWorld('AskUserQuestion', { questions: [DATABASE, PARTS] });

    expect(await answer(...words)).toMatchObject({ code, err: expect.stringContaining(message) });
    expect(dialog.decisions).toEqual([]);
  });

  it('refuses a list of any length without trying every way to split it', async () => {
    const { dialog, answer } = await askingWorld('AskUserQuestion', { questions: [PARTS] });

    expect(await answer('choose', `${'1,'.repeat(60_000)}x`)).toEqual(refused('at most 4,000'));
    expect(dialog.decisions).toEqual([]);
  });

  it('does not call a mistyped id answered', async () => {
    const { world, dialog } = await askingWorld();

    for (const id of [dialog.id.slice(0, 6), 'project'])
      expect(await world.cli('answer', id, 'deny')).toEqual(refused('No open request has that id'));
  });

  it('takes no path for an id', async () => {
    expect((await answeringWorld().cli('answer', '../config', 'allow')).code).toBe(2);
  });
});

describe('only the user may answer', () => {
  const runBeneath = (world, parent) =>
    world.spawn({ pid: process.pid, name: 'node', parent: world.spawn({ name: 'bash', parent }) });

  it.each([
    [
      'a session on the board',
      (world) => runBeneath(world, world.claude({ pid: world.spawn({ name: '2.1.358' }) }).work().pid),
    ],
    ['an agent that is not on it', (world) => runBeneath(world, world.spawn({ name: 'opencode.exe' }))],
    [
      'a session that put it in the background',
      (world) => (world.env.CLAUDE_CODE_SESSION_ID = world.claude().work().id),
    ],
  ])('and not %s', async (_, arrange) => {
    const { world, dialog, answer } = await askingWorld();
    arrange(world);

    expect(await answer('allow')).toEqual(refused("beneath an agent's process"));
    expect(dialog.decisions).toEqual([]);
    expect(world.answerLog()).toMatchObject([{ outcome: 'underAgent' }]);
  });

  it('also in a terminal that has kept the variables of a session that has ended', async () => {
    const { world, answer } = await askingWorld();
    world.env.CLAUDE_CODE_SESSION_ID = 'ended-long-ago';
    runBeneath(world, world.spawn({ name: 'tmux: server' }));

    expect((await answer('allow')).code).toBe(0);
  });

  it("and a sandbox's request takes no answer, even with a local request's id", async () => {
    const { world: host, dialog } = await askingWorld();
    const sandbox = createWorld();
    fs.mkdirSync(host.paths.bridge);
    sandbox.claude().work().ask('ls');
    const file = requestFile(sandbox.paths, (await sandbox.only()).request.id);
    const stored = JSON.parse(read(file));
    write(file, { ...stored, request: { ...stored.request, id: dialog.id } });
    await relayOf(sandbox, host)();

    const guest = (await host.sessions()).find(({ origin }) => origin === 'sbx:box');

    expect(guest.request).toMatchObject({ id: dialog.id, answerable: false, answers: [] });
    expect((await host.cli('show', guest.key)).out).toContain('Answer in its terminal');
  });
});

it.each([
  ['1, 3', { options: [0, 2] }],
  ['2 2', { options: [1] }],
  ['cli', { options: [2] }],
  ['4', { options: [], text: '4' }],
  ['1 or so', { options: [], text: '1 or so' }],
])('reads %j from a dialog with numbered options', (typed, choice) => {
  expect(choiceOfNumbers(typed, { ...PARTS, multiple: true })).toEqual(choice);
});
