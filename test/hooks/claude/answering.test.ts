import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { subagentTranscript } from '../../../hooks/claude/transcript.ts';
import { answeringWorld, askingWorld, DATABASE, openDialog, PARTS, RULE } from '../../support/answering.ts';
import { write } from '../../support/files.ts';

const PUBLISH = ['Bash', { command: 'npm publish' }];
const ACCEPT_EDITS = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };

describe("what Claude Code's hook prints", () => {
  const PLAN = ['ExitPlanMode', { plan: '1. Fix it' }];
  const asking = (...questions) => ['AskUserQuestion', { questions }];
  const answers = (questions, given) => ({ behavior: 'allow', updatedInput: { questions, answers: given } });

  it.each([
    [PUBLISH, ['allow'], { behavior: 'allow' }, 'Allowed.'],
    [PUBLISH, ['deny'], { behavior: 'deny', message: 'The user denied this request.' }, 'Denied.'],
    [PUBLISH, ['deny', 'Use', '-f', 'today'], { behavior: 'deny', message: 'Use -f today' }, 'Denied.'],
    [PLAN, ['allow'], { behavior: 'allow', updatedInput: {} }, 'The plan is approved.'],
    [
      PLAN,
      ['always'],
      { behavior: 'allow', updatedInput: {}, updatedPermissions: [ACCEPT_EDITS] },
      'The plan is approved, and its edits are accepted.',
    ],
    [PLAN, ['deny', 'Add a test'], { behavior: 'deny', message: 'Add a test' }, 'The plan is sent back.'],
    [
      asking(DATABASE),
      ['choose', 'postgres'],
      answers([DATABASE], { 'Which database?': 'Postgres' }),
      'Answered: Postgres',
    ],
    [
      asking(DATABASE),
      ['choose', '2'],
      answers([DATABASE], { 'Which database?': 'Postgres' }),
      'Answered: Postgres',
    ],
    [
      asking(PARTS),
      ['choose', 'CLI', 'api', 'docs'],
      answers([PARTS], { 'Which parts?': 'CLI, API, docs' }),
      'Answered: CLI, API, docs',
    ],
    [
      asking(DATABASE, PARTS),
      ['choose', 'DuckDB,\n"please"', 'web, mobile,api'],
      answers([DATABASE, PARTS], {
        'Which database?': 'DuckDB,\n"please"',
        'Which parts?': 'Web, mobile, API',
      }),
      'Answered: DuckDB, ↵ "please"; Web, mobile, API',
    ],
  ])('for %j and %j', async (request, words, decision, message) => {
    const { world, dialog, answer } = await askingWorld(...request);

    expect(await answer(...words)).toEqual({ code: 0, out: `${message}\n`, err: '' });
    expect(dialog.decisions).toEqual([decision]);
    expect(await world.states()).toEqual(['working']);
  });

  it('has the uncut text of a long question and of its option', async () => {
    const [question, label] = ['Why?  '.repeat(100), 'Because  '.repeat(100)];
    const { dialog, answer } = await askingWorld(...asking({ question, options: [{ label }] }));

    await answer('choose', '--option', '1');

    expect(dialog.decisions[0].updatedInput.answers).toEqual({ [question]: label });
  });

  it('answers a question that an older registry calls a permission prompt', async () => {
    const { world, answer } = await askingWorld(...asking(DATABASE), {
      registry: { waitingFor: 'permission prompt', version: '2.1.153' },
    });

    expect(await world.only()).toMatchObject({ state: 'waiting', reason: 'question' });
    expect((await answer('choose', 'SQLite')).code).toBe(0);
  });

  it('takes a number for a label before it takes it for a position', async () => {
    const options = ['4', '2', '1'].map((label) => ({ label }));
    const { answer } = await askingWorld(...asking({ question: 'How many workers?', options }));

    expect((await answer('choose', '1')).out).toBe('Answered: 1\n');
  });

  it('applies exactly the suggestions that were shown', async () => {
    const folder = { type: 'addDirectories', directories: ['/srv'], destination: 'session' };
    const unknown = [
      { ...RULE, type: 'replaceRules' },
      { ...RULE, destination: 'policy' },
    ];
    const payload = { permission_suggestions: [RULE, ...unknown, folder] };
    const { world, dialog, answer } = await askingWorld(...PUBLISH, { payload });

    expect((await world.cli('show', 'project')).out).toContain(
      [
        '# “Always allow” adds this rule in .claude/settings.local.json:',
        '│ Bash(npm publish)',
        '# “Always allow” gives access to this folder for this session:',
        '│ /srv',
        '',
        'To answer, run one of these:',
        ...['allow', 'always', 'deny [reason]'].map((words) => `  claudebar answer ${dialog.id} ${words}`),
      ].join('\n'),
    );
    await answer('always');
    expect(dialog.decisions).toEqual([{ behavior: 'allow', updatedPermissions: [RULE, folder] }]);
  });
});

describe('who waits', () => {
  const UNATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: '0' };

  it.each([
    ['the main thread', {}, true],
    ['a --bg session', { env: UNATTENDED, registry: { kind: 'bg' } }, true],
    ['claude -p', { env: { ...UNATTENDED, CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } }, false],
    ['claude -p with an inherited entry point', { env: UNATTENDED }, false],
    ['the desktop app', { env: { CLAUDE_CODE_ENTRYPOINT: 'claude-desktop' } }, false],
    ['an old release', { registry: { version: '2.1.80' } }, false],
    ['a session whose registry shows no dialog', { registry: { status: 'busy' } }, false],
    ['a subagent of unknown kind', { payload: { agent_id: 'a1' } }, false],
    ['an MCP form', { payload: { hook_event_name: 'Elicitation', message: 'Which region?' } }, false],
  ])('%s', async (_, more, waits) => {
    expect((await askingWorld(...PUBLISH, more)).dialog.waits).toBe(waits);
  });

  it.each([
    ['foreground', true],
    ['background', false],
  ])('a %s subagent', async (requestShape, waits) => {
    const world = answeringWorld();
    const session = world.claude().work();
    write(subagentTranscript(session.transcript, 'a1').replace('.jsonl', '.meta.json'), { requestShape });

    expect((await openDialog(world, session, ...PUBLISH, { payload: { agent_id: 'a1' } })).waits).toBe(waits);
  });

  it('not a subagent while an older dialog is open', async () => {
    const { world, session } = await askingWorld();
    write(subagentTranscript(session.transcript, 'a1').replace('.jsonl', '.meta.json'), {
      requestShape: 'foreground',
    });
    world.pass(5000);

    expect((await openDialog(world, session, ...PUBLISH, { payload: { agent_id: 'a1' } })).waits).toBe(false);
  });

  it.each([
    [{}, false],
    [{ CLAUDE_CODE_SESSION_ATTENDED: '1' }, true],
  ])('without a registry entry, only a release that says that it is attended: %j', async (env, waits) => {
    const { dialog } = await askingWorld(...PUBLISH, { env, registry: { sessionId: undefined } });

    expect(dialog.waits).toBe(waits);
  });

  it('not a question with more options than a request lists', async () => {
    const options = Array.from({ length: 13 }, (_, index) => ({ label: `Option ${index}` }));

    expect(
      (await askingWorld('AskUserQuestion', { questions: [{ question: 'Which?', options }] })).dialog.waits,
    ).toBe(false);
  });
});

describe('a race with the terminal', () => {
  const LATE = 'claudebar: That request was already answered in the terminal.';

  it('sends nothing once the terminal has answered', async () => {
    const { dialog, answer } = await askingWorld();
    dialog.approveInTerminal();

    expect(await answer('deny')).toEqual({ code: 1, out: '', err: `${LATE} This deny had no effect.\n` });
    expect(dialog.decisions).toEqual([]);
  });

  it.each([
    ['deny', 'approveInTerminal', false],
    ['deny', 'approveInTerminal', true],
    ['deny', 'refuseInTerminal', false],
    ['allow', 'approveInTerminal', false],
    ['allow', 'refuseInTerminal', true],
  ])(
    'does not call a %s a success after %s at the same moment (slow tool: %s)',
    async (verb, key, isSlow) => {
      const { world, dialog, answer } = await askingWorld(...PUBLISH, { isSlow });
      dialog.beforeDecision = dialog[key];

      expect(await answer(verb)).toMatchObject({ code: 1, err: expect.stringContaining(LATE) });
      expect(world.answerLog()).toMatchObject([{ outcome: 'late', asked: 'npm publish' }]);
    },
  );

  it('says so too if the terminal answers before the hook has taken the reply', async () => {
    const { world, dialog, answer } = await askingWorld();
    world.meanwhile = [() => dialog.isOpen && dialog.approveInTerminal()];

    expect((await answer('deny')).err).toContain(LATE);
  });

  it('claims no rule while a slow tool keeps Claude Code from confirming it', async () => {
    const { answer } = await askingWorld(...PUBLISH, {
      isSlow: true,
      payload: { permission_suggestions: [RULE] },
    });

    expect((await answer('always')).out).toBe('Allowed. The agent has not confirmed the new permission.\n');
  });

  it('is no success if the dialog stays', async () => {
    const { world, dialog, answer } = await askingWorld();
    dialog.close = () => {};

    expect(await answer('allow')).toMatchObject({
      code: 1,
      err: expect.stringContaining('has not confirmed'),
    });
    expect(await world.states()).toEqual(['permission']);
  });

  it('is no success if the turn has ended and the transcript does not say why', async () => {
    const { session, dialog, answer } = await askingWorld();
    dialog.close = () => session.register('idle');

    expect((await answer('allow')).code).toBe(1);
  });

  it('withdraws a reply that the hook does not take', async () => {
    const { world, answer } = await askingWorld();
    world.meanwhile = [];

    expect((await answer('allow')).err).toContain('did not reach the agent');
    expect(fs.readdirSync(world.paths.requests).filter((name) => name.endsWith('.reply'))).toEqual([]);
  });

  it('keeps the same command apart when it is asked again at once', async () => {
    const { world, session, dialog: first, answer } = await askingWorld();
    first.approveInTerminal();
    const second = await openDialog(world, session);

    expect((await world.only()).request.id).toBe(second.id);
    expect((await answer('allow')).err).toContain(LATE);
    expect([first.decisions, second.decisions]).toEqual([[], []]);
    expect((await world.cli('answer', second.id, 'allow')).code).toBe(0);
  });

  it('answers two queued dialogs one at a time', async () => {
    const { world, session, dialog: first, answer } = await askingWorld('Read', { file_path: '/one' });
    const second = await openDialog(world, session, 'Read', { file_path: '/two' });

    expect((await world.cli('answer', second.id, 'allow')).err).toContain('comes first');
    await answer('deny');

    expect([first.isOpen, second.isOpen]).toEqual([false, true]);
    expect((await world.only()).request).toMatchObject({ id: second.id, answerable: true });
  });
});
