// Everything that scripts, other computers and users' habits rely on in release 77207e7 must still be there.
// contract.yaml was captured by running that release. Never regenerate or edit it: see home.test.ts.
import { describe, expect, it } from 'vitest';
import { write } from '../support/files.ts';
import { ask, startServe } from '../support/serving.ts';
import { createWorld } from '../support/world.ts';
import { byId, fieldsOf, openReleasedHome, readRecord, serveWith } from './fixture.ts';

const contract = readRecord('contract.yaml');

const missingFrom = (found, wanted) => wanted.filter((item) => !found.includes(item));

describe('commands', () => {
  /** Reads a command's arguments and options out of its help. */
  async function helpFor(command) {
    const { code, out } = await createWorld().cli(...command.split(' ').slice(1), '--help');
    const [usage] = out.split('\n');
    // For an unknown command, the help is that of its parent.
    expect([code, `${usage} `]).toEqual([0, expect.stringMatching(`^Usage: ${command}[ |]`)]);
    const options = (/^Options:\n((?:.+\n)+)/m.exec(out)?.[1] ?? '').split(/^ {2}(?=-)/m).slice(1);
    return {
      args: usage.match(/[<[](?!options\]|command\])[^ ]+/g) ?? [],
      options: options.map((entry) => {
        const [syntax] = entry.split(/ {2}|\n/);
        const text = entry.replace(/\s+/g, ' ');
        return {
          names: syntax.match(/(?<![\w<[-])-[\w-]+/g),
          takesValue: /[<[]/.test(syntax),
          choices: JSON.parse(`[${/choices: ((?:"[^"]*"(?:, (?="))?)+)/.exec(text)?.[1] ?? ''}]`),
          default: /default: "?([^")]*)/.exec(text)?.[1],
        };
      }),
    };
  }

  it.each(Object.entries(contract.commands))('%s has its arguments and flags', async (command, released) => {
    const { args, options } = await helpFor(command);

    // An argument may be renamed or become optional, and a new one must be optional.
    const requiredIn = (list) => list.filter((arg) => arg.startsWith('<')).length;
    expect(args.length).toBeGreaterThanOrEqual(released.args.length);
    expect(requiredIn(args)).toBeLessThanOrEqual(requiredIn(released.args));
    for (const [index, arg] of released.args.entries())
      if (arg.includes('...')) expect(args[index]).toContain('...');

    for (const { names, choices = [], ...rest } of released.options) {
      const option = options.find((found) => found.names.includes(names.at(-1)));
      expect(option, names.at(-1)).toMatchObject({
        ...rest,
        names: expect.arrayContaining(names),
        choices: expect.arrayContaining(choices),
      });
    }
  });

  it('still run the live board and `config get` by default', async () => {
    const { world } = await openReleasedHome();
    expect(await world.cli()).toEqual(await world.cli('watch'));
    expect(await world.cli('config')).toEqual(await world.cli('config', 'get'));
  });

  it.each(Object.entries(contract.reportStates))('report takes the state %s', async (word, states) => {
    const world = createWorld();
    await world.cli('report', 'working', '--session', 'job');
    expect(await world.cli('report', word, '--session', 'job')).toMatchObject({ code: 0, err: '' });
    expect(await world.states()).toEqual(states);
  });

  it('install takes the name of each agent', async () => {
    const result = await createWorld().cli('install', '--dry-run', '--agents', contract.agents.join());
    expect(result).toMatchObject({ code: 0, err: '' });
  });
});

describe('settings', () => {
  const printed = (value) => ({ code: 0, out: `${value}\n`, err: '' });

  it.each(Object.entries(contract.settings))(
    '%s has its default, and takes its values from the file and the environment',
    async (key, { default: standard, aliases = [], values }) => {
      const world = createWorld();
      expect(await world.cli('config', 'get', key)).toEqual(printed(standard));

      for (const name of [key, ...aliases]) {
        for (const [given, meant] of Object.entries(values)) {
          write(world.paths.config, `${name}="${given}"\n`);
          expect(await world.cli('config', 'get', key), `${name}=${given}`).toEqual(printed(meant));

          write(world.paths.config, '');
          world.env[name] = given;
          expect(await world.cli('config', 'get', key), `$${name}=${given}`).toEqual(printed(meant));
          delete world.env[name];

          expect(await world.cli('config', 'set', name, given)).toMatchObject({ code: 0, err: '' });
          expect(await world.cli('config', 'get', name)).toEqual(printed(meant));
        }
      }
    },
  );
});

it('status --json has its fields', async () => {
  const { world } = await openReleasedHome();
  // This gives the board a problem, which has fields too.
  world.env.BAR_STYLE = 'no such style';
  expect(missingFrom(fieldsOf(await world.board('--all')), contract.statusFields)).toEqual([]);
});

describe('routes', () => {
  async function serveAsStandby(world) {
    const hub = await startServe(createWorld());
    return serveWith(world, { BUSYBAR_HUB: hub.url, BUSYBAR_STANDBY: '1', BUSYBAR_TRANSPORT: 'wifi' });
  }

  it.each(Object.entries(contract.routes))('%s has its fields', async (route, { body, fields, adds }) => {
    const [method, path] = route.split(' ');
    const { world } = await openReleasedHome();
    const server = await (path === '/standby' ? serveAsStandby(world) : serveWith(world));

    const reply = await ask(server.port, method, path, { body, headers: { Origin: server.url } });
    // The test's cleanup posts to /shutdown too, which a stopped server cannot answer.
    if (path === '/shutdown') server.post = async () => reply;

    expect(reply.status).toBe(200);
    expect(missingFrom(fieldsOf(reply.json), fields)).toEqual([]);
    if (adds) expect(await world.sessions()).toContainEqual(expect.objectContaining(adds));
  });

  it('GET / is the page, and GET /events streams its board', async () => {
    const server = await serveWith((await openReleasedHome()).world);
    expect(await server.get('/')).toMatchObject({
      status: 200,
      headers: { 'content-type': expect.stringContaining('text/html') },
    });

    const events = await fetch(`${server.url}/events`);
    const stream = events.body.pipeThrough(new TextDecoderStream()).getReader();
    expect(events.headers.get('content-type')).toBe('text/event-stream');
    expect((await stream.read()).value).toMatch(/^data: \{/m);
    await stream.cancel();
  });

  it.each(Object.entries(contract.pageActions))(
    'POST /actions does %s',
    async (verb, { request, changes }) => {
      const { world } = await openReleasedHome();
      const server = await serveWith(world);
      const reply = await server.post('/actions', { verb, ...request }, { Origin: server.url });

      expect(reply.json).toMatchObject({ ok: true });
      expect(byId(await world.sessions('--all'))).toMatchObject(changes);
    },
  );
});
