import { expect, it } from 'vitest';
import { filesIn, read } from '../../support/files.ts';
import { sessionOf } from '../../support/replay-agents.ts';
import { createWorld, HOUR, MINUTE } from '../../support/world.ts';

const CLI = { name: 'node', argv: ['/opt/cursor-agent/node', 'index.js'], hasTerminal: true };

function cursor(process = {}, platform = 'linux') {
  const world = createWorld({ platform });
  const pid = world.spawn({ name: 'cursor', ...process });
  function conversation(conversation_id, folder = '/code/shop') {
    const transcript_path = `${world.home}/.cursor/${conversation_id}.jsonl`;
    const common = {
      conversation_id,
      workspace_roots: [folder],
      transcript_path,
      user_email: 'me@example.com',
    };
    const env = { TMUX: '/tmp/tmux-0/default,1,0', TMUX_PANE: '%1' };
    const session = sessionOf(world, 'cursor', (event) => ({ hook_event_name: event, ...common }), {
      pid,
      env,
    });
    session.hook('beforeSubmitPrompt', { prompt: 'fix it', model: 'composer-2' });
    return { hook: session.hook, log: (line) => session.append(transcript_path, () => line) };
  }
  const ids = async () => (await world.sessions()).map(({ id }) => id).sort();
  return { world, pid, conversation, ids };
}

it('registers no hook that decides a permission, in a file that it removes again', async () => {
  const world = createWorld();
  await world.cli('install', '--agents', 'cursor');
  const { version, hooks } = JSON.parse(read(`${world.home}/.cursor/hooks.json`));
  expect([version, ...Object.keys(hooks)]).toEqual([
    1,
    'sessionStart',
    'beforeSubmitPrompt',
    'stop',
    'sessionEnd',
  ]);

  await world.cli('uninstall');
  expect(filesIn(`${world.home}/.cursor`)).toEqual([]);
});

it.each([
  ['completed', { state: 'ready', reason: 'done' }],
  ['aborted', { state: 'ready', reason: null }],
  ['error', { state: 'error', reason: 'failure' }],
])('is working until a stop that is %s', async (status, expected) => {
  const { world, conversation } = cursor();
  const { hook } = conversation('one');
  hook('sessionStart');
  expect(await world.only()).toMatchObject({ state: 'working', project: 'shop', model: 'composer-2' });

  hook('stop', { status });

  expect(await world.only()).toMatchObject(expected);
  expect(filesIn(world.paths.home).filter((file) => read(file).includes('example.com'))).toEqual([]);
});

it("ends a turn by its transcript, but not by the turn before's last line", async () => {
  const { world, conversation } = cursor();
  const { hook, log } = conversation('one');
  log({ type: 'turn_ended', status: 'success' });
  expect(await world.only()).toMatchObject({ reason: 'done' });

  hook('beforeSubmitPrompt', { prompt: 'more' });
  expect(await world.states()).toEqual(['working']);
});

it("lets an editor's conversations go as they fall silent", async () => {
  const { world, conversation, ids } = cursor();
  conversation('old').hook('stop', { status: 'completed' });
  conversation('failed').hook('stop', { status: 'error' });
  conversation('running');
  conversation('latest').hook('stop', { status: 'completed' });
  conversation('elsewhere', '/code/blog').hook('stop', { status: 'completed' });
  conversation('closed', '/code/blog2').hook('sessionEnd');
  world.pass(59 * MINUTE);
  expect(await ids()).toEqual(['elsewhere', 'failed', 'latest', 'old', 'running']);

  world.pass(2 * MINUTE);
  expect(await ids()).toEqual(['elsewhere', 'failed', 'latest', 'running']);

  world.pass(12 * HOUR);
  expect(await ids()).toEqual([]);
});

it("keeps the CLI's latest conversation for as long as its process runs", async () => {
  const { world, conversation, ids } = cursor(CLI);
  conversation('first').hook('stop', { status: 'completed' });
  conversation('second').hook('stop', { status: 'completed' });

  world.pass(48 * HOUR);

  expect(await ids()).toEqual(['second']);
});

it.each([
  ['the CLI', CLI, ['one']],
  ['the editor', {}, []],
])('offers to resume a conversation of %s only if a command can', async (_, process, resumable) => {
  const { world, pid, conversation } = cursor(process);
  conversation('one');
  await world.cli('menu');

  world.processes.delete(pid);

  expect((await world.board()).ended.map(({ id }) => id)).toEqual(resumable);
});

it.each([
  ['linux', ['cursor', '/code/shop']],
  ['darwin', ['open', '-b', 'com.todesktop.230313mzl4w4u92', '/code/shop']],
])(
  "opens the project's window on %s, not the terminal that started the editor",
  async (platform, command) => {
    const { world, conversation } = cursor({}, platform);
    world.programs[command[0]] = () => '';
    conversation('other', '/code/blog');
    conversation('one');

    expect(await world.cli('focus', 'shop')).toMatchObject({ code: 0, err: '' });
    expect(world.commands).toContainEqual(command);
  },
);
