import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { onKey, onPaste } from '../../../cli/watch/keys.ts';
import { drawScreen } from '../../../cli/watch/screen.ts';
import { readRoute, saveRoute } from '../../../core/store/answer-routes.ts';
import { answeringWorld, askingWorld, DATABASE, openDialog, PARTS, RULE } from '../../support/answering.ts';

/** The live board with the peek open on a session. */
async function peekAt(world, session, rows = 20) {
  let state = { selected: await session.key(), position: 0, message: null, input: null };
  let loaded;
  let drawn;
  const board = {
    async draw() {
      loaded = await readBoard(world.system());
      drawn = drawScreen(state, loaded, { columns: 90, rows, colour: false });
      state = drawn.state;
      return drawn.lines.join('\n');
    },
    seen: () => drawn.seen,
    /** Presses a key at a moment when the screen showed `seen`. */
    async pressAt(seen, name) {
      const key = [name.length === 1 ? name : undefined, { name }];
      state = await onKey(state, ...key, { loaded, system: world.system() }, seen);
      return board.draw();
    },
    async press(...names) {
      for (const name of names) await board.pressAt(drawn.seen, name);
      return board.draw();
    },
    paste: (text) => (state = onPaste(state, text, { name: text }, loaded)),
  };
  await board.draw();
  await board.press(' ');
  return board;
}

describe("answering in the live board's peek", () => {
  it.each([
    ['y', { behavior: 'allow' }],
    ['a', { behavior: 'allow', updatedPermissions: [RULE] }],
    ['x', { behavior: 'deny', message: 'The user denied this request.' }],
    ['w n o y return', { behavior: 'deny', message: 'noy' }],
  ])('%s', async (keys, decision) => {
    const { world, session, dialog } = await askingWorld(
      'Bash',
      { command: 'npm publish' },
      { payload: { permission_suggestions: [RULE] } },
    );
    const board = await peekAt(world, session);
    expect(await board.draw()).toMatch(
      /│ Bash\(npm publish\)\n+y Allow {3}a Always allow {3}x Deny {3}w Deny with/,
    );

    await board.press(...keys.split(' '));

    expect(dialog.decisions).toEqual([decision]);
    expect(world.answerLog()).toMatchObject([{ surface: 'terminal' }]);
  });

  it('takes no answer from the list, from behind the list of keys, or from pasted text', async () => {
    const { world, session, dialog } = await askingWorld();
    const board = await peekAt(world, session);

    board.paste('y');
    await board.press('?', 'y', 'escape', 'escape', 'y', 'a', 'x');

    expect(dialog.decisions).toEqual([]);
  });

  it('offers the next request, which a repeated key does not answer', async () => {
    const { world, session } = await askingWorld();
    const other = await openDialog(world, world.claude({ cwd: '/code/api' }).work(), 'Bash', {
      command: 'rm -rf data',
    });
    const board = await peekAt(world, session);

    expect(await board.press('y')).toMatch(
      /api.*next request[^]*rm -rf data[^]*→ Answer this request\nproject: Allowed\./s,
    );
    await board.press('y', 'y', 'x');
    expect(other.decisions).toEqual([]);

    await board.press('right', 'y');
    expect(other.decisions).toEqual([{ behavior: 'allow' }]);
  });

  it('stays open for a request that comes later, so that a repeated digit goes to no terminal', async () => {
    const { world, session } = await askingWorld('AskUserQuestion', { questions: [DATABASE] });
    const board = await peekAt(world, session);

    expect(await board.press('1', '1')).toContain('will appear');
    const later = await openDialog(world, session, 'AskUserQuestion', { questions: [DATABASE] });
    await board.draw();

    expect(await board.press('1')).toContain('→ Answer this request');
    expect([later.decisions, world.commands]).toEqual([[], []]);
  });

  it('ignores keys that were typed before the request was on the screen', async () => {
    const { world, session, dialog } = await askingWorld();
    const board = await peekAt(world, session);
    const before = board.seen();
    dialog.approveInTerminal();
    const later = await openDialog(world, session, 'Bash', { command: 'rm -rf data' });
    await board.draw();

    for (const name of ['y', 'right', 'y']) await board.pressAt(before, name);

    expect(later.decisions).toEqual([]);
  });

  it('says that a key came too late for the request that was on the screen', async () => {
    const { world, session, dialog } = await askingWorld();
    const board = await peekAt(world, session);
    const before = board.seen();
    dialog.approveInTerminal();
    await board.draw();

    expect(await board.pressAt(before, 'x')).toContain('This deny had no effect.');
  });

  it('drops a reason that is begun on a request which has just replaced the open one', async () => {
    const { world, session, dialog } = await askingWorld();
    const board = await peekAt(world, session);
    dialog.approveInTerminal();
    const later = await openDialog(world, session, 'Bash', { command: 'ls' });
    await board.draw();

    expect(await board.press('w', 'd', 's')).toContain('what you type is dropped');
    await board.press('return');

    expect([later.decisions, await world.only()]).toMatchObject([[], { snoozedUntil: null }]);
  });

  it('goes to no terminal on the Return that is still held after a reason', async () => {
    const { world, session } = await askingWorld();
    const board = await peekAt(world, session);
    await board.press('w', 'n', 'return');
    const commandsBefore = world.commands.length;

    for (let repeat = 0; repeat < 5; repeat++) {
      world.pass(500);
      expect(await board.press('return')).toContain('project: Denied.');
    }

    expect(world.commands).toHaveLength(commandsBefore);
  });

  it('does not run the letters of own words as keys where a request takes none', async () => {
    const { world, session, dialog } = await askingWorld();

    await (await peekAt(world, session)).press(...'okay', 'return');

    expect(dialog.decisions).toEqual([]);
  });

  it('sends several questions only after showing their answers', async () => {
    const { world, session, dialog } = await askingWorld('AskUserQuestion', {
      questions: [DATABASE, { ...DATABASE, question: 'And for tests?' }],
    });
    const board = await peekAt(world, session);

    expect(await board.press('1', '1', '1')).toContain('1: SQLite   2: SQLite\ny Answer   ← back');
    expect(dialog.decisions).toEqual([]);
  });

  it('gives a reason only to the request that it was begun for', async () => {
    const { world, session, dialog } = await askingWorld();
    const board = await peekAt(world, session);
    await board.press('w', 'n');
    dialog.approveInTerminal();
    const later = await openDialog(world, session, 'Bash', { command: 'ls' });
    await board.draw();

    expect(await board.press('o', 'return')).toContain(
      'already answered in the terminal. This deny had no effect.',
    );
    expect(later.decisions).toEqual([]);
  });

  it('allows a long request only once all of it has been in view', async () => {
    const { world, session, dialog } = await askingWorld('Bash', {
      command: `${'ls\n'.repeat(40)}rm -rf data`,
    });
    const board = await peekAt(world, session);

    expect(await board.press('y')).toContain('↑↓ Scroll through all of it to answer   x Deny');
    expect(dialog.decisions).toEqual([]);

    expect(await board.press('end', 'y')).toContain('Scroll through all of it');
    expect(await board.press('home', 'pagedown', 'pagedown')).toMatch(/rm -rf data\n.*\ny Allow/);
    await board.press('home', 'y');
    expect(dialog.decisions).toEqual([{ behavior: 'allow' }]);
  });

  it('offers no Always allow for a rule that has appeared below the screen', async () => {
    const { world, session, dialog } = await askingWorld('Bash', { command: 'ls\n'.repeat(12) });
    const board = await peekAt(world, session);
    expect(await board.draw()).toContain('y Allow');
    const route = readRoute(world.paths, dialog.id);
    const grants = ['a', 'b', 'c', 'd', '*'].map((value) => ({ kind: 'rule', value, scope: 'session' }));
    saveRoute(world.paths, dialog.id, { ...route, capabilities: { ...route.capabilities, grants } });
    await board.draw();

    expect(await board.press('a')).toContain('Scroll through all of it');
    expect(dialog.decisions).toEqual([]);
  });

  it('allows nothing on a screen with no room for the text', async () => {
    const { world, session, dialog } = await askingWorld();

    await (await peekAt(world, session, 2)).press('end', 'y');

    expect(dialog.decisions).toEqual([]);
  });

  it.each([
    ['2 3 1 y y', ['Postgres', 'API, CLI']],
    ['2 left 1 y 2 3 2 y y', ['SQLite', 'CLI']],
    ['o D B return 1 o z return y', ['DB', 'API, z']],
  ])('answers several questions with %s', async (keys, answers) => {
    const { world, session, dialog } = await askingWorld('AskUserQuestion', { questions: [DATABASE, PARTS] });

    await (await peekAt(world, session)).press(...keys.split(' '));

    expect(dialog.decisions.map(({ updatedInput }) => Object.values(updatedInput.answers))).toEqual([
      answers,
    ]);
  });

  it('names the key to the terminal if only that can answer', async () => {
    const world = answeringWorld();

    expect(await (await peekAt(world, world.claude().work().ask())).draw()).toContain(
      '⏎ Answer in its terminal',
    );
  });
});
