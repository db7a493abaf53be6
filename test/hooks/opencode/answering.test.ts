import { Readable } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import { version1Hooks } from '../../../hooks/opencode/version-1.ts';
import { watchVersion2 } from '../../../hooks/opencode/version-2.ts';
import { passOnReply } from '../../../hooks/shared/in-process/waiting-hook.ts';
import { answeringWorld, fireRequest } from '../../support/answering.ts';
import { fire } from '../../support/replay-agents.ts';

const OPTIONS = [
  { label: 'API', value: 'api' },
  { label: 'Web', value: 'web' },
];

/** `start` is given the plugin's `send` and a function that stands for OpenCode's client, and returns `emit`. */
function openCode(start) {
  const world = answeringWorld();
  const pid = world.spawn({ name: 'opencode' });
  const agent = { world, calls: [], isSettled: false };
  let lastHook;

  function send(message, responder) {
    world.pass(10);
    const payload = {
      ...message,
      pid,
      event: { ...message.event, at: world.now },
      capabilities: responder?.capabilities,
    };
    if (!responder) return fire(world, 'opencode', payload, pid);
    const print = (reply) => passOnReply(Readable.from([Buffer.from(JSON.stringify(reply))]), responder);
    lastHook = fireRequest(world, 'opencode', { payload, parentPid: pid, argument: 'wait' }, {}, print);
  }

  const emit = start(send, agent);
  agent.ask = async (type, data) => {
    await emit(type, data);
    const { id } = (await lastHook) ?? {};
    return (...words) => world.cli('answer', id, ...words);
  };
  return agent;
}

const version1 = (argv = ['opencode']) =>
  openCode((send, agent) => {
    async function post({ url, body }) {
      agent.calls.push([url, body]);
      return agent.isSettled ? { error: {}, response: { status: 404 } } : { response: { status: 200 } };
    }
    const hooks = version1Hooks(send, '/code/shop', argv, { _client: { post } });
    agent.hooks = hooks;
    return (type, data) => hooks.event({ event: { type, properties: { sessionID: 's', ...data } } });
  });

const version2 = () =>
  openCode((send, agent) => {
    const call = (name) => async (request) => {
      agent.calls.push([name, request]);
      if (agent.isSettled) throw Object.assign(new Error('gone'), { _tag: 'PermissionNotFoundError' });
    };
    let listener;
    const context = {
      client: {
        permission: { reply: call('permission') },
        session: { form: { reply: call('form'), cancel: call('cancel') } },
      },
      ui: { router: { current: () => ({ sessionID: 's' }) } },
      data: {
        listen: (given) => ((listener = given), () => {}),
        session: { root: () => undefined, status: () => 'idle' },
      },
    };
    onTestFinished(watchVersion2(context, send));
    const emit = (type, data) => listener({ details: { type, data: { sessionID: 's', ...data } } });
    emit('session.tool.called', { id: 'call', input: { command: 'touch a' } });
    return emit;
  });

const PERMISSIONS = {
  1: [version1, { id: 'p', permission: 'bash', metadata: { command: 'touch a' }, always: ['touch *'] }],
  2: [
    version2,
    { id: 'p', action: 'shell', resources: ['touch a'], save: ['touch *'], source: { id: 'call' } },
  ],
};

describe.each(['1', '2'])('a permission in OpenCode %s', (version) => {
  const [open, permission] = PERMISSIONS[version];
  const callFor = (choice, message) =>
    version === '1'
      ? ['/permission/p/reply', { reply: choice, message }]
      : ['permission', { sessionID: 's', requestID: 'p', decision: choice, message }];

  it.each([
    [['allow'], 'once', undefined],
    [['always'], 'always', undefined],
    [['deny', 'Use b'], 'reject', 'Use b'],
  ])('takes %j', async (words, choice, message) => {
    const { world, calls, ask } = open();
    const answer = await ask('permission.asked', permission);
    expect((await world.only()).request.always).toMatchObject([
      { value: expect.stringMatching(/^\w+ touch \*$/) },
    ]);

    expect((await answer(...words)).code).toBe(0);
    expect(calls).toEqual([callFor(choice, message)]);
  });

  it('is not called a success if the terminal was first', async () => {
    const agent = open();
    const answer = await agent.ask('permission.asked', permission);
    agent.isSettled = true;

    expect((await answer('deny')).err).toContain('already answered in the terminal');
  });

  it.each(['deny', 'always'])('takes no %s while that would decide a queued one too', async (verb) => {
    const { calls, ask } = open();
    const answer = await ask('permission.asked', permission);
    await ask('permission.asked', { ...permission, id: 'q' });

    expect((await answer(verb)).err).toContain('takes only: allow.');
    expect(calls).toEqual([]);
  });

  it('is not denied if another is queued just as the answer comes', async () => {
    const { world, calls, ask } = open();
    const answer = await ask('permission.asked', permission);
    world.meanwhile.unshift(() => ask('permission.asked', { ...permission, id: 'q' }));

    expect((await answer('deny')).code).toBe(1);
    expect(calls).toEqual([]);
  });

  it('cannot be allowed if the arguments of its call are not known', async () => {
    const { world, ask } = open();

    await ask('permission.asked', {
      id: 'p',
      permission: 'db_query',
      action: 'db_query',
      patterns: ['*'],
      resources: ['*'],
    });

    expect((await world.only()).request).toMatchObject({ truncated: true, answers: ['deny'] });
  });
});

describe('a question', () => {
  const form = (kind) => ({
    form: {
      id: 'f',
      sessionID: 's',
      metadata: { kind },
      fields: [
        { key: 'q0', description: 'Name?', type: 'string', options: OPTIONS, custom: true },
        { key: 'q1', description: 'Parts?', type: 'multiselect', options: OPTIONS, custom: true },
      ],
    },
  });

  it('is answered with labels in OpenCode 1', async () => {
    const { calls, ask } = version1();
    const questions = [
      { question: 'Name?', options: OPTIONS },
      { question: 'Parts?', multiple: true, options: OPTIONS },
    ];

    await (
      await ask('question.asked', { id: 'q', questions })
    )('choose', 'Mine', 'api,web');

    expect(calls).toEqual([['/question/q/reply', { answers: [['Mine'], ['API', 'Web']] }]]);
  });

  it('takes no free text if it allows none', async () => {
    const { calls, ask } = version1();
    const answer = await ask('question.asked', {
      id: 'q',
      questions: [{ question: 'Part?', custom: false, options: OPTIONS }],
    });

    expect((await answer('choose', 'Mine')).code).toBe(1);
    await answer('deny');
    expect(calls).toEqual([['/question/q/reject', {}]]);
  });

  it('is answered with values in OpenCode 2', async () => {
    const { calls, ask } = version2();

    await (
      await ask('form.created', form('question'))
    )('choose', 'Mine', 'API,Web');

    expect(calls).toEqual([
      ['form', { sessionID: 's', formID: 'f', answer: { q0: 'Mine', q1: ['api', 'web'] } }],
    ]);
  });

  it("is left to the terminal if it is an MCP server's form", async () => {
    const { world, ask } = version2();

    await ask('form.created', form('mcp'));

    expect((await world.only()).request.answers).toEqual([]);
  });
});

it('no hook waits for `opencode run`', async () => {
  const { world, ask } = version1(['opencode', 'run']);

  await ask('permission.asked', PERMISSIONS[1][1]);

  expect(await world.sessions('--all')).toMatchObject([{ request: { answers: [] } }]);
});

it.each([
  ['external_directory', 'external_directory /other/*\n│ command: rm -rf build\n│ workdir: /other'],
  ['bash', '│ rm -rf build\n# It runs in this folder:\n│ /other'],
])("OpenCode 1's permission for %s shows where a command runs", async (permission, shown) => {
  const { world, hooks, ask } = version1();
  const args = { command: 'rm -rf build', workdir: '/other' };
  await hooks['tool.execute.before']({ callID: 'c' }, { args });
  await hooks.event({
    event: { type: 'message.part.updated', properties: { part: { callID: 'c', state: { input: {} } } } },
  });

  await ask('permission.asked', {
    id: 'p',
    permission,
    patterns: ['/other/*'],
    metadata: { command: args.command },
    tool: { callID: 'c' },
  });

  expect((await world.cli('show', 'shop')).out).toContain(shown);
});
