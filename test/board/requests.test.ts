// What a blocked row says about its request, and for how long the request's text is kept.
import { describe, expect, it } from 'vitest';
import { filesIn, read, write } from '../support/files.ts';
import { codexIn } from '../support/replay-agents.ts';
import { hostWorld, menuOf, relayOf } from '../support/sandbox.ts';
import { called, createWorld, HOUR, returned, SECOND } from '../support/world.ts';

function blockedOn(tool_name, tool_input, world = hostWorld()) {
  const waitingFor = tool_name === 'AskUserQuestion' ? 'input needed' : 'permission prompt';
  const session = world.claude().work().hook('PermissionRequest', { tool_name, tool_input });
  return { world, session: session.register('waiting', { waitingFor }) };
}
const textOf = async (world, ...args) => (await world.cli(...args)).out;

describe('a blocked row', () => {
  const questions = [
    { question: 'Colour?', options: [{ label: 'Red', description: 'warm' }, { label: 'Blue' }] },
    { question: 'Sizes?', options: [{ label: 'S' }, { label: 'M' }], multiSelect: true },
  ];

  it.each([
    ['Bash', { command: 'a\n  b', description: 'Do it' }, '$ a ↵ b\n   # Do it', '# Do it\n│ a\n│   b'],
    [
      'Edit',
      { file_path: 'a.js', old_string: 'same\nold', new_string: 'same\nnew', replace_all: true },
      '$ Edit a.js · at every match, +1 −1',
      '│  same\n│ -old\n│ +new',
    ],
    [
      'Bash',
      { command: 'npm i', dangerouslyDisableSandbox: true },
      '# outside the sandbox',
      '# outside the sandbox\n│ npm i',
    ],
    [
      'Write',
      { file_path: 'huge.csv', content: 'x\n' },
      '$ Write huge.csv · replaces the file, +1',
      '│ @@\n│ +x',
    ],
    [
      'Write',
      { file_path: 'long.js', content: 'new\n' },
      '$ Write long.js · replaces the file, +1 −3000',
      '│ -old line\n│ …\n│ +new',
    ],
    ['Write', { file_path: 'new.js', content: 'x\n' }, '$ Write new.js · new file, +1 −0', '│ +x'],
    [
      'Write',
      { file_path: 'old.js', content: 'one\n2\n' },
      '$ Write old.js · replaces the file, +1 −1',
      '│ @@ -1,2 +1,2 @@\n│  one\n│ -two\n│ +2',
    ],
    [
      'mcp__db__query',
      { dry: false, sql: 'BEGIN;\nDROP TABLE t;' },
      '→ db: query sql: BEGIN; ↵ DROP TABLE t;, dry: false',
      '│ db: query\n│ dry: false\n│ sql:\n│   BEGIN;\n│   DROP TABLE t;',
    ],
    [
      'AskUserQuestion',
      { questions },
      '? Colour? [Red / Blue]\n   ? Sizes? [S / M]',
      '│ Colour?\n│   ○ Red — warm\n│   ○ Blue\n│ \n│ Sizes?\n│   ☐ S\n│   ☐ M',
    ],
    ['ExitPlanMode', { plan: '# Plan\n1. **Test**' }, '? Plan ↵ 1. Test', '│ # Plan\n│ 1. **Test**'],
  ])('says what %s %j wants, and show has the whole', async (tool, input, row, whole) => {
    const world = hostWorld();
    write(`${world.home}/project/old.js`, 'one\ntwo\n');
    write(`${world.home}/project/long.js`, 'old line\n'.repeat(3000));
    write(`${world.home}/project/huge.csv`, '1,2\n'.repeat(100_000));
    const { session } = blockedOn(tool, input, world);

    expect(await textOf(world, 'status')).toContain(`   ${row}\n`);
    expect(await textOf(world, 'show', session.id)).toContain(`${whole}\n`);
  });

  it('has the whole request in a submenu of its line', async () => {
    const { world } = blockedOn('Bash', { command: 'make | tee log\n--force' });

    const { rows } = await menuOf(world);

    const line = rows.findIndex(({ text }) => text.includes('$ make'));
    expect(rows.slice(line + 1, line + 3)).toMatchObject([
      { depth: 1, text: expect.stringMatching(/^│ make . tee log$/) },
      { depth: 1, text: '│ --force' },
    ]);
  });

  it('says that a request is cut past 16 KB, and keeps the end in its one line', async () => {
    const { world, session } = blockedOn('Bash', { command: `${'echo long\n'.repeat(2000)}rm -rf build` });

    const { request, detail } = await world.only();

    expect(request).toMatchObject({ truncated: true, text: expect.stringMatching(/^[^]{16384}$/) });
    expect(detail).toMatch(/rm -rf build$/);
    expect(await textOf(world, 'show', session.id)).toMatch(/… This text is cut\..*\n$/);
  });

  it("keeps an MCP call's statement in the menu, however long its other arguments are", async () => {
    const input = {
      project_id: 'p'.repeat(40),
      query: 'DROP TABLE orders; -- unused',
      reason: 'r'.repeat(80),
    };
    const { world } = blockedOn('mcp__supabase__execute_sql', input);

    expect((await menuOf(world)).rows.find(({ text }) => text.includes('→')).text).toContain(
      'query: DROP TABLE orders;',
    );
  });

  it.each([
    ['mcp__db__query', { sql: 'SELECT 1' }, { sql: 'DROP TABLE orders' }],
    [
      'Edit',
      { file_path: 'a.js', new_string: 'SELECT 1' },
      { file_path: 'a.js', new_string: 'DROP TABLE orders' },
    ],
  ])(
    'shows the one on screen of two calls of %s that differ only in their text',
    async (tool_name, first, second) => {
      const world = hostWorld();
      const session = world
        .claude()
        .work()
        .append(called('1', tool_name, first), called('2', tool_name, second));
      for (const tool_input of [second, first]) session.hook('PermissionRequest', { tool_name, tool_input });
      session.register('waiting', { waitingFor: 'permission prompt' });
      expect((await world.only()).request.text).toContain('SELECT 1');

      session.append(returned('1'));

      expect((await world.only()).request.text).toContain('DROP TABLE orders');
    },
  );

  it('is blocked even if its text cannot be stored', async () => {
    const world = hostWorld();
    write(world.paths.requests, 'not a folder');

    codexIn(world, world.spawn())('PermissionRequest', {
      tool_name: 'Bash',
      tool_input: { command: 'make' },
    });

    expect(await world.only()).toMatchObject({ state: 'permission', detail: 'make', request: null });
  });

  it('gives the same command a new id each time that it is asked', async () => {
    const { world, session } = blockedOn('Bash', { command: 'make' });
    const first = await world.only();

    session.finish().work().ask('make');

    expect((await world.only()).request.id).not.toBe(first.request.id);
  });
});

it('HIDE_DETAILS hides requests and last words from every drawing', async () => {
  const world = hostWorld({ env: { HIDE_DETAILS: '1' } });
  const { session } = blockedOn('Bash', { command: 'deploy secret', description: 'secret' }, world);
  const asking = world
    .claude()
    .work()
    .hook('Stop', { last_assistant_message: 'Which secret?' })
    .register('idle');

  for (const command of [
    ['status'],
    ['menu'],
    ['show', session.id],
    ['show', asking.id],
    ['explain', session.id],
  ])
    expect(await textOf(world, ...command), command[0]).toMatch(/^(?![^]*secret)[^]*project/);
});

describe("a request's text", () => {
  // The middle of a long command is in no one-line field.
  const command = `${'a '.repeat(300)}MIDDLE${' z'.repeat(300)}`;
  const filesWithText = ({ paths }) => filesIn(paths.home).filter((file) => read(file).includes('MIDDLE'));

  it.each([
    ['it is approved, which no hook reports', (session) => session.register('busy')],
    ['it is refused with Esc', (session) => session.register('idle')],
    ['its session is killed', (session) => session.kill()],
  ])('is deleted by the next refresh once %s', async (_, decide) => {
    const { world, session } = blockedOn('Bash', { command });
    world.pass(HOUR);
    await menuOf(world);
    expect(filesWithText(world)).toHaveLength(1);

    decide(session);
    await menuOf(world);

    expect(filesWithText(world)).toEqual([]);
  });

  describe('leaves not even its one line', () => {
    async function expectForgotten(world, state) {
      await menuOf(world);

      expect(filesWithText(world)).toEqual([]);
      expect(await world.states()).toEqual([state]);
    }

    it('in Claude Code', async () => {
      const { world, session } = blockedOn('Bash', { command: 'echo MIDDLE' });
      await menuOf(world);

      session.register('busy');

      await expectForgotten(world, 'working');
    });

    it('in Codex, where the request is all that says that a turn is running', async () => {
      const world = hostWorld();
      const hook = codexIn(world, world.spawn());

      for (const event of ['PermissionRequest', 'PostToolUse'])
        hook(event, { tool_name: 'Bash', tool_input: { command: 'echo MIDDLE' } });

      await expectForgotten(world, 'working');
    });
  });

  it('is deleted by the next hook, where nothing reads the board', () => {
    const { world, session } = blockedOn('Bash', { command });

    session.hook('Stop');

    expect(filesWithText(world)).toEqual([]);
  });

  it('is kept for a dialog that waits behind another', async () => {
    const world = hostWorld();
    const session = world.claude().work();
    session.append(called('1', 'Bash', { command: 'first' }), called('2', 'Bash', { command }));
    session.ask('first').hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command } });
    expect((await world.only()).request.text).toBe('first');

    session.append(returned('1'));

    expect((await world.only()).request.text).toBe(command);
  });

  it.each([
    [
      'the transcript lags behind the hook',
      (session) => session.append(called('0', 'Read', {}), returned('0')),
    ],
    ['the agent is busy between two dialogs', (session) => session.ask('earlier').register('busy')],
  ])('is kept while %s', async (_, mislead) => {
    const { world, session } = blockedOn('Bash', { command });

    mislead(session);
    await menuOf(world);

    expect(filesWithText(world)).toHaveLength(1);
  });

  it('is never stored if it comes from the transcript', async () => {
    const world = hostWorld();
    const session = world
      .claude()
      .work()
      .append(called('1', 'Bash', { command }));
    session.register('waiting', { waitingFor: 'permission prompt' });

    await menuOf(world);

    expect((await world.only()).request.text).toBe(command);
    expect(filesWithText(world)).toEqual([]);
  });

  it("leaves the host with its sandbox's next snapshot", async () => {
    const host = hostWorld();
    const { world: sandbox, session } = blockedOn('Bash', { command }, createWorld());
    const relay = relayOf(sandbox, host);
    await relay();
    await menuOf(host);
    expect((await host.only()).request.text).toBe(command);

    session.register('busy');
    host.pass(SECOND);
    await relay();
    await menuOf(host);

    expect(filesWithText(host)).toEqual([]);
  });
});

it('a sandbox with many long requests loses no row, and each cut text says so', async () => {
  const host = hostWorld();
  const sandbox = createWorld();
  const command = '"\n'.repeat(8000);
  for (let count = 0; count < 40; count++) blockedOn('Bash', { command }, sandbox);

  await relayOf(sandbox, host)();

  const requests = (await host.sessions()).map(({ request }) => request);
  expect(requests).toHaveLength(40);
  expect(requests.filter(({ text }) => text === command).length).toBeGreaterThan(1);
  expect(requests.map(({ truncated }) => truncated)).toEqual(requests.map(({ text }) => text !== command));
});
