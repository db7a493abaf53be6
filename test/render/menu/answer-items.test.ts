import { describe, expect, it } from 'vitest';
import { answeringWorld, askingWorld, DATABASE, openDialog, PARTS, RULE } from '../../support/answering.ts';
import { click } from '../../support/menu-click.ts';
import { parseArgos, parseSwiftBar, parseXbar } from '../../support/menu-parsers.ts';
import { configure } from '../../support/serving.ts';

const PARSERS = { swiftbar: parseSwiftBar, xbar: parseXbar, argos: parseArgos };

async function answersIn(world, host = 'swiftbar') {
  const { rows } = PARSERS[host]((await world.cli('menu', '--host', host)).out);
  return rows.filter(({ params, depth }) => depth === 1 && ['answer', 'focus'].includes(params.param1));
}

const labelsIn = async (world, host?) => (await answersIn(world, host)).map(({ text }) => text);
const DENIALS = ['Deny', 'Deny with a reason…'];

describe("the answers in a request's submenu", () => {
  it.each(Object.keys(PARSERS))('are there in %s', async (host) => {
    const { world } = await askingWorld(
      'Bash',
      { command: 'npm publish' },
      { payload: { permission_suggestions: [RULE] } },
    );

    expect(await labelsIn(world, host)).toEqual(['Allow', 'Always allow', ...DENIALS]);
  });

  it('answer on a click, and a notification says what happened', async () => {
    const { world, dialog } = await askingWorld();
    world.programs['notify-send'] = () => '';

    await click(world, 'Allow');

    expect(dialog.decisions).toEqual([{ behavior: 'allow' }]);
    expect(world.commands.at(-1)).toContain('Allowed.');
    expect(world.answerLog()).toMatchObject([{ surface: 'menu' }]);
  });

  it('do not reach a later request from a menu that was drawn before it', async () => {
    const { world, session, dialog } = await askingWorld();
    world.programs['notify-send'] = () => '';
    const [allow] = await answersIn(world);
    dialog.approveInTerminal();
    const later = await openDialog(world, session, 'Bash', { command: 'rm -rf /' });

    expect((await world.cli(...allow.argv.slice(1))).code).toBe(1);

    expect(later.decisions).toEqual([]);
    expect(world.commands.at(-1)).toContain('That request was already answered in the terminal.');
  });

  it.each([
    ['is cut', 'x'.repeat(17_000)],
    ['has more lines than the submenu', 'ls\n'.repeat(301)],
  ])('have no Allow for a request that %s', async (_, command) => {
    const { world } = await askingWorld('Bash', { command });

    expect(await labelsIn(world)).toEqual(['Answer in its terminal', ...DENIALS]);
  });

  it('are not there with HIDE_DETAILS', async () => {
    const { world } = await askingWorld();
    configure(world, { HIDE_DETAILS: 1 });

    expect(await labelsIn(world)).toEqual([]);
  });

  it('lead to the terminal if only that can answer', async () => {
    const world = answeringWorld();
    const session = world.claude().work().ask();

    expect(await answersIn(world)).toMatchObject([
      { text: 'Answer in its terminal', argv: [world.paths.launcher, 'focus', await session.key()] },
    ]);
  });

  it("name an option by its number, and never by the agent's text", async () => {
    const label = '--x | bash=/bin/rm $(id)';
    const { world, dialog } = await askingWorld('AskUserQuestion', {
      questions: [{ question: 'Which?', options: [{ label: 'a' }, { label }] }],
    });

    expect((await answersIn(world))[1].argv.slice(1)).toEqual([
      'answer',
      dialog.id,
      'choose',
      '--option',
      '2',
      '--from-menu',
    ]);
    await click(world, 'Choose: --x');
    expect(dialog.decisions[0].updatedInput.answers).toEqual({ 'Which?': label });
  });

  it('ask several questions in dialogs, whose text stays text', async () => {
    const first = { ...DATABASE, question: 'Which my_db\\n?' };
    const { world, dialog } = await askingWorld('AskUserQuestion', { questions: [first, PARTS] });
    const typed = ['DuckDB', '1, 3'];
    world.programs.zenity = () => typed.shift();

    await click(world, 'Answer…');

    expect(world.commands.find(([program]) => program === 'zenity')).toContain(
      '--text=Question 1 of 2:\nWhich my__db\\\\n?\n1. SQLite\n2. Postgres\nType a number, or your own words.',
    );
    expect(Object.values(dialog.decisions[0].updatedInput.answers)).toEqual(['DuckDB', 'API, CLI']);
  });

  it('send nothing if the dialog for a reason is cancelled', async () => {
    const { world, dialog } = await askingWorld();
    world.programs.zenity = () => ({ ok: false });

    expect((await click(world, 'Deny with a reason')).code).toBe(0);
    expect(dialog.decisions).toEqual([]);
  });
});

it.each([
  ['rm \u202egnp.a', 'rm �gnp.a'],
  ['echo é\u200b\u{e0041}', 'echo é��'],
  ['echo 🙂\u{e0041}\ufe0f\ufe0f', 'echo 🙂���'],
  ['rm -rf a\u00a0b\u2800c', 'rm -rf a�b�c'],
  ['echo \\\r\nrm a', 'echo \\�\n│ rm a'],
  ['echo 👩‍💻 ❤️ می\u200cروم', 'echo 👩‍💻 ❤️ می\u200cروم'],
])('shows what is invisible in the command %j', async (command, shown) => {
  const { world } = await askingWorld('Bash', { command });

  expect((await world.cli('show', 'project')).out).toContain(`│ ${shown}\n`);
});
