import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesIn, read, write } from '../support/files.ts';
import { called, createWorld, HOUR, MINUTE, returned, said, SECOND } from '../support/world.ts';

describe.each(['linux', 'darwin'])('dead and duplicate sessions on %s', (platform) => {
  it.each(['hooks', 'registry', 'both'])(
    'drops a killed session known from %s, even once its pid is reused',
    async (source) => {
      const world = createWorld({ platform });
      const session = world.claude();
      if (source !== 'registry') session.hook('PermissionRequest', { tool_name: 'Bash' });
      if (source !== 'hooks') session.register('waiting', { waitingFor: 'permission prompt' });
      expect(await world.states()).toEqual(['permission']);

      session.kill();
      expect(await world.states()).toEqual([]);

      world.pass(MINUTE);
      world.spawn({ pid: session.pid });
      expect(await world.states()).toEqual([]);
    },
  );

  it('keeps one row when a killed session is resumed, and forgets its dialog', async () => {
    const world = createWorld({ platform });
    const first = world.claude().work().append(said('fix the tests')).ask();
    first.kill();
    world.pass(MINUTE);

    world.claude({ id: first.id }).hook('SessionStart', { source: 'resume' }).register('idle');

    expect(await world.only()).toMatchObject({ state: 'ready', detail: null, prompt: 'fix the tests' });
  });

  it.each([true, false])(
    'lets /clear replace the old session without a SessionEnd (registry: %s)',
    async (registry) => {
      const world = createWorld({ platform });
      const old = world.claude().hook('UserPromptSubmit', { prompt: 'old' });
      if (registry) old.register('idle');

      const cleared = world.claude({ pid: old.pid }).hook('SessionStart', { source: 'clear' });

      expect(await world.only()).toMatchObject({ id: cleared.id, prompt: null });
    },
  );
});

describe('which sessions are rows', () => {
  it('shows the blocked one of two terminals that have the same conversation open, until it exits', async () => {
    const world = createWorld();
    const first = world.claude().work().ask();
    const second = world.claude({ id: first.id }).register('idle');
    expect(await world.states()).toEqual(['permission']);

    first.hook('SessionEnd').kill();

    expect(await world.only()).toMatchObject({ id: second.id, state: 'ready' });
  });

  it.each([true, false])(
    'is not disturbed by a -p run on the same conversation (registry: %s)',
    async (registry) => {
      const world = createWorld();
      const own = world.claude().work().fail();
      if (!registry) fs.rmSync(own.registryFile);

      for (let run = 0; run < 5; run++) {
        const script = world
          .claude({ id: own.id, env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } })
          .hook('SessionStart', { source: 'resume' });
        if (registry) script.register('busy', { entrypoint: 'sdk-cli' });
        expect(await world.states()).toEqual(['error']);
        script.hook('SessionEnd').kill();
      }

      expect(await world.only()).toMatchObject({ state: 'error', prompt: 'fix the tests' });
    },
  );

  it('tells a reused pid by its start time when the registry has no token for it', async () => {
    const world = createWorld();
    const { pid } = world.claude().register('busy', { procStart: undefined });
    expect(await world.states()).toEqual(['working']);

    world.pass(MINUTE);
    world.spawn({ pid });

    expect(await world.states()).toEqual([]);
  });

  it("ignores a Linux container's entries on a Mac, where its pids are other processes", async () => {
    const world = createWorld({ platform: 'darwin' });

    world.claude().register('busy', { pidDomain: 'linux:abc' });

    expect(await world.states()).toEqual([]);
  });

  it('does not let a late hook bring back a session that ended', async () => {
    const world = createWorld();

    world.claude().hook('SessionStart').hook('SessionEnd').hook('Stop');

    expect(await world.states()).toEqual([]);
  });

  it.each(['sdk-cli', 'sdk-ts', 'sdk-py'])('hides a %s run unless asked for all', async (entrypoint) => {
    const world = createWorld();
    world.claude({ env: { CLAUDE_CODE_ENTRYPOINT: entrypoint } }).hook('UserPromptSubmit', { prompt: 'hi' });
    world.claude().register('busy', { entrypoint });

    expect(await world.sessions()).toEqual([]);
    expect(await world.sessions('--all')).toMatchObject([{ hidden: 'unattended' }, { hidden: 'unattended' }]);
    world.env.SHOW_UNATTENDED = '1';
    expect(await world.states()).toEqual(['working', 'working']);
  });

  it('shows an SDK session that a person attends', async () => {
    const world = createWorld();
    const env = { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts', CLAUDE_CODE_SESSION_ATTENDED: '1' };

    world
      .claude({ env })
      .hook('UserPromptSubmit', { prompt: 'hi' })
      .register(undefined, { entrypoint: 'sdk-ts' });

    expect(await world.states()).toEqual(['working']);
  });

  it("hides the desktop app's spare processes until their first prompt", async () => {
    const world = createWorld();
    const session = world.claude({ env: { CLAUDE_CODE_ENTRYPOINT: 'claude-desktop' } }).hook('SessionStart');
    expect(await world.states()).toEqual([]);

    session.hook('UserPromptSubmit', { prompt: 'hi' }).hook('Stop');

    expect(await world.states()).toEqual(['ready']);
  });

  it("ignores Cursor running Claude's hooks, but not Claude in Cursor's terminal", async () => {
    const world = createWorld();
    world.claude().hook('UserPromptSubmit', { cursor_version: '2.4', conversation_id: 'c' });
    const real = world.claude({ env: { CURSOR_TRACE_ID: 'x', TERM_PROGRAM: 'vscode' } }).hook('SessionStart');

    expect(await world.sessions('--all')).toMatchObject([{ id: real.id }]);
  });

  it('finds the process of an old CLI, which does not name itself, above the shells', async () => {
    const world = createWorld();
    const cli = world.spawn();
    const shell = world.spawn({ name: 'sh', parent: cli });
    world.claude({ pid: shell, env: { CLAUDE_PID: undefined } }).hook('SessionStart');

    world.processes.delete(shell);
    expect(await world.states()).toEqual(['ready']);
    world.processes.delete(cli);
    expect(await world.states()).toEqual([]);
  });

  it('puts several config directories on one board and says which is which', async () => {
    const world = createWorld();
    world.claude().register('idle');
    world.claude({ configDir: `${world.home}/.claude-work` }).work();
    world.claude({ configDir: `${world.home}/.claude-work` }).register('busy');

    expect((await world.sessions()).map(({ profile }) => profile)).toEqual([null, 'work', 'work']);
    expect((await world.cli('status')).out).toMatch(/project \[default\][^]*project \[work\]/);
  });

  it('sorts by state, then longest first, and never ages a blocked session off', async () => {
    const world = createWorld();
    const [working, ready, failed, asking, older, newer] = Array.from({ length: 6 }, () =>
      world.claude().work(),
    );
    older.ask();
    ready.finish();
    failed.fail();
    asking.question();
    newer.ask();

    world.pass(30 * 24 * HOUR);

    expect((await world.sessions()).map(({ id }) => id)).toEqual(
      [older, newer, asking, failed, ready, working].map(({ id }) => id),
    );
  });
});

describe('state', () => {
  it("keeps a subagent's request open while the parent and other subagents make progress", async () => {
    const world = createWorld();
    const call = { tool_name: 'Bash', tool_input: { command: 'make' } };
    const session = world
      .claude()
      .hook('UserPromptSubmit')
      .hook('PermissionRequest', { ...call, agent_id: 'a' });

    for (let index = 0; index < 100; index++)
      session.hook('PostToolUse', { ...call, agent_id: 'b' }).hook('PostToolUse', call);
    expect(await world.only()).toMatchObject({ state: 'permission', detail: 'make' });

    session.hook('PostToolUse', { ...call, agent_id: 'a' });
    expect(await world.states()).toEqual(['working']);
  });

  it('names the second command once the first is approved, with no hook in between', async () => {
    const world = createWorld();
    const session = world.claude().work().ask('first').register('busy');
    world.pass(5 * SECOND);

    session.ask('second');

    expect((await world.only()).detail).toBe('second');
  });

  it('believes a new request for a second, and the registry after that', async () => {
    const world = createWorld();
    world.claude().work().hook('PermissionRequest', { tool_name: 'Bash' });
    expect(await world.states()).toEqual(['permission']);

    world.pass(SECOND);

    expect(await world.states()).toEqual(['working']);
  });

  it('falls back on the notification where PermissionRequest does not fire', async () => {
    const world = createWorld();
    const session = world
      .claude()
      .hook('UserPromptSubmit')
      .hook('Notification', { notification_type: 'permission_prompt' });
    expect(await world.states()).toEqual(['permission']);

    session.append(called('t', 'Bash', {}), returned('t'));

    expect(await world.states()).toEqual(['working']);
  });

  it("tracks an old CLI's background subagents through the transcript", async () => {
    const world = createWorld();
    const launched = returned('t', { toolUseResult: { isAsync: true, agentId: 'a1' } });
    const session = world
      .claude()
      .hook('UserPromptSubmit')
      .append(called('t', 'Agent', {}), launched)
      .hook('Stop');
    expect(await world.states()).toEqual(['working']);

    session.append(said('<task-notification>\n<task-id>a1</task-id>')).hook('Stop');

    expect(await world.states()).toEqual(['ready']);
  });

  it.each([
    ['an unknown status', { status: 'pondering' }],
    ['a status of another type', { status: { phase: 'busy' } }],
    ['no session id', { sessionId: undefined }],
  ])('carries on with hooks when the registry has %s', async (_, changed) => {
    const world = createWorld();

    world.claude().hook('UserPromptSubmit').register('idle', changed);

    expect(await world.board()).toMatchObject({ sessions: [{ state: 'working' }], problems: [] });
  });

  it('keeps the age of a ready session when a picker is opened and closed', async () => {
    const world = createWorld();
    const session = world.claude().work().finish();
    const { since } = await world.only();
    world.pass(HOUR);

    session.register('waiting', { waitingFor: 'dialog open' }).register('idle');

    expect((await world.only()).since).toBe(since);
  });

  it('follows new events after the clock is set back', async () => {
    const world = createWorld();
    const session = world.claude().hook('UserPromptSubmit').hook('StopFailure');
    world.pass(-HOUR);

    session.hook('UserPromptSubmit');
    expect(await world.states()).toEqual(['working']);
    world.pass(2 * HOUR);
    expect(await world.states()).toEqual(['working']);
  });

  it('does not carry an error over into a resumed session', async () => {
    const world = createWorld();
    const failure = { type: 'assistant', isApiErrorMessage: true, message: { content: 'API Error' } };
    const first = world.claude().append(said('hi'), failure).register('idle');
    expect(await world.states()).toEqual(['error']);
    first.kill();
    world.pass(MINUTE);

    world.claude({ id: first.id }).register('idle');

    expect(await world.states()).toEqual(['ready']);
  });
});

describe('dismissing', () => {
  it('hides a row until its state changes', async () => {
    const world = createWorld();
    const session = world.claude().work().finish();

    await world.cli('dismiss', await session.key());
    expect(await world.sessions()).toEqual([]);
    expect(await world.sessions('--all')).toMatchObject([{ hidden: 'dismissed' }]);

    session.work();
    expect(await world.states()).toEqual(['working']);
  });

  it('shows the row again when the same state was left and entered between two reads of the board', async () => {
    const world = createWorld();
    const session = world.claude().work().ask();
    await world.cli('dismiss', await session.key());

    session.register('busy').ask('something else');

    expect(await world.states()).toEqual(['permission']);
  });

  it('clears all, sessions known only from the registry included', async () => {
    const world = createWorld();
    world.claude().work();
    world.claude().register('idle');

    await world.cli('dismiss', '--all');

    expect(await world.sessions()).toEqual([]);
    expect((await world.cli('menu')).out).toMatch(
      /All sessions are dismissed[^]*Show 2 dismissed.*param1=restore/,
    );
    await world.cli('restore');
    expect(await world.states()).toEqual(['ready', 'working']);
  });
});

describe('damaged files', () => {
  it('names a damaged event file and still shows every session', async () => {
    const world = createWorld();
    world.claude().work();
    const [file] = filesIn(world.paths.sessions);
    world.claude().work().ask();
    write(file, read(file).slice(0, 40));

    const { sessions, problems } = await world.board();

    expect(sessions.map(({ state }) => state)).toEqual(['permission', 'working']);
    expect(problems).toEqual([
      { what: 'A stored file is damaged', remedy: `Delete ${file.replace(world.home, '~')}` },
    ]);
  });

  it('names a damaged registry file only while its process runs', async () => {
    const world = createWorld();
    const session = world.claude().work();
    write(session.registryFile, '{"pid":');
    expect(await world.board()).toMatchObject({
      sessions: [{ state: 'working' }],
      problems: [{ what: expect.stringContaining('damaged') }],
    });

    session.kill();

    expect((await world.board()).problems).toEqual([]);
  });

  it.each(['', '{', 'null', '{"version":1,"entries":7}', '{"version":0,"entries":[]}'])(
    'rebuilds a cache that holds %j',
    async (junk) => {
      const world = createWorld();
      world.claude().work().append({ type: 'ai-title', aiTitle: 'Kept' });
      const before = await world.board();

      write(`${world.paths.cache}/board.json`, junk);

      expect(await world.board()).toEqual(before);
    },
  );

  it('shows sessions from the registry when the store is not a directory', async () => {
    const world = createWorld();
    world.claude().register('busy');
    fs.mkdirSync(world.paths.home);
    fs.symlinkSync(world.paths.sessions, world.paths.sessions);

    expect(await world.board()).toMatchObject({
      sessions: [{ state: 'working' }],
      problems: [{ remedy: 'Run claudebar doctor' }],
    });
  });
});
