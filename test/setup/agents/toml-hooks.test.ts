import fs from 'node:fs';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, it } from 'vitest';
import { isHookOf } from '../../../setup/agents/hook-commands.ts';
import { itemsFor, withHooks } from '../../../setup/agents/toml-hooks.ts';
import { read, write } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

const THEIRS = '[[hooks]] # mine\nevent = "Stop"\ncommand = \'say "done"\'\n';

async function installedOver(content) {
  const world = createWorld();
  const file = `${world.home}/.kimi-code/config.toml`;
  if (content !== undefined) write(file, content);
  const install = await world.cli('install', '--agents', 'kimi');
  const ours = () => parse(read(file)).hooks.filter(({ command }) => isHookOf('kimi')(command));
  return { world, file, install, ours };
}

it.each([
  '',
  '\n',
  '# only a comment',
  '\ufeff# mine\r\ndefault_model = "k"  # why\r\n\r\n[models.k]\r\nsize = 200_000\r\n',
  `\ufeff${THEIRS}\n\n# the end\n\n`,
  'hooks = []\n[a]\nb = 1',
  'hooks = [ # mine\n  { event = "Stop", command = "true" },\n]\n',
  'hooks = [{ event = "Stop", command = "a" }, { event = "Stop", command = "{b}" }]',
  '[plugin]\nhooks = []\n',
  `[plugin]\nhooks = []\n${THEIRS}`,
  `${THEIRS}[plugin]\nhooks = []\n`,
  'note = """\nhooks = [\n[[hooks]]\nevent = "Stop"\n"""\n',
])('gives %j back byte for byte', async (content) => {
  const { world, file, ours } = await installedOver(content);
  const installed = read(file);
  expect(ours()).toHaveLength(8);

  await world.cli('install');
  expect(read(file)).toBe(installed);

  await world.cli('uninstall');
  expect(read(file)).toBe(content);
});

it('removes the file that it made', async () => {
  const { world, file } = await installedOver(undefined);

  await world.cli('uninstall');

  expect(fs.existsSync(file)).toBe(false);
});

it('keeps what was added since, below our tables and inside them', async () => {
  const { world, file } = await installedOver('a = 1\n');
  write(file, `${read(file).replace('timeout = 5\n', '# note\ntimeout = 9\n')}b = 2\n\n# theirs\n${THEIRS}`);
  expect((await world.cli('doctor')).out).toContain('has the key "b", so Kimi Code runs no hooks');

  await world.cli('uninstall');

  expect(read(file)).toBe(`a = 1\n# note\nb = 2\n\n# theirs\n${THEIRS}`);
});

it('finds its entries after another program has changed their quotes', async () => {
  const { world, file } = await installedOver('a = 1\n');
  write(
    file,
    read(file).replace(/(?<=command = )".*"/g, (text) => `'${JSON.parse(text)}'`),
  );

  await world.cli('uninstall');

  expect(read(file)).toBe('a = 1\n');
});

it.each([
  ['api_key = "secret\n', 'not valid TOML at line 1'],
  ['[hooks]\nevent = "Stop"\n', 'must be a list'],
  ['"hooks" = []\n', 'cannot edit'],
])('refuses %j, and names the cause', async (content, cause) => {
  const { file, install } = await installedOver(content);

  expect(install).toMatchObject({ code: 1, err: expect.stringContaining(cause) });
  expect(install.err).not.toContain('secret');
  expect(read(file)).toBe(content);
});

it('adds its entries to any file without changing a value, and takes them out without a trace', () => {
  const parts = [
    '',
    '  ',
    '# [[hooks]]',
    THEIRS.trim(),
    '[[list]]\nx = [\n[1],\n]',
    "[[text]]\ny = '''\n[[hooks]]\n'''",
  ];
  const files = fc
    .tuple(fc.array(fc.constantFrom(...parts)), fc.constantFrom('\n', '\r\n'))
    .map(([chosen, eol]) => chosen.join('\n').replaceAll('\n', eol));
  const format = { section: 'hooks', isToml: true, entryFields: { timeout: 5 } };
  const wanted = itemsFor(
    "'/a b'/bin/claudebar",
    'kimi',
    [{ event: 'Stop' }, { event: 'Interrupt' }],
    format,
  );
  const edit = { format, wanted, isOurs: isHookOf('kimi'), emptyKeys: [] };

  fc.assert(
    fc.property(files, (before) => {
      const installed = withHooks(before, edit, 'file');
      const { hooks = [], ...rest } = parse(before);

      expect(parse(installed)).toEqual({ ...rest, hooks: [...hooks, ...wanted.values()] });
      expect(withHooks(installed, { ...edit, wanted: new Map() }, 'file')).toBe(before);
    }),
    { seed: 1, numRuns: 300 },
  );
});
