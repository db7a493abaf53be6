// Doctor on a machine whose disk or system-wide files are changed, in namespaces of the test's own.
import { beforeEach, expect, it } from 'vitest';
import { installedMachine, machineWithAllAgents } from '../../support/installed.ts';
import { requireTools } from '../../support/tools.ts';

beforeEach((test) => {
  if (process.platform !== 'linux') test.skip('Only Linux has these namespaces.');
  requireTools(test, 'unshare', 'mount');
});

const DOCTOR = '~/.claudebar/bin/claudebar doctor';
const inNamespace = (machine, script) => machine.run('unshare', ['-r', '-m', 'sh', '-ec', script]);
const failuresIn = ({ stdout }) => stdout.match(/^✗.*/gm) ?? [];

const FILL = 'cat /dev/zero >$store/filler || :';
it.each([
  [
    'a full disk',
    `cp -a ~/.claudebar ~/copy; store=~/.claudebar; mount -t tmpfs -o size=32m,mode=700 tmpfs $store; cp -a ~/copy/. $store; ${FILL}; ${DOCTOR}`,
    '~/.claudebar: the disk is full',
  ],
  [
    'a full disk for the sessions alone',
    `store=~/.claudebar/sessions; mkdir -p $store; mount -t tmpfs -o size=64k tmpfs $store; ${FILL}; ${DOCTOR}`,
    '~/.claudebar/sessions: the disk is full',
  ],
  [
    'a read-only disk',
    `mount -o bind,ro ~/.claudebar ~/.claudebar; ${DOCTOR}`,
    '~/.claudebar: the disk is read-only',
  ],
  // In a second namespace, doctor loses the right to ignore permissions.
  [
    'a folder that may not be written to',
    `mkdir -p -m 500 ~/.claudebar/marks; unshare -U ${DOCTOR}`,
    '~/.claudebar/marks: you have no permission',
  ],
])('names %s', async (_, script, cause) => {
  const result = await inNamespace(await installedMachine(), script);

  expect([result.exitCode, failuresIn(result)]).toEqual([1, [`✗ Nothing can be stored in ${cause}`]]);
});

const CLAUDE = '/etc/claude-code/managed-settings';
it.each([
  [{ [`${CLAUDE}.json`]: '{"allowManagedHooksOnly": true}' }, [`${CLAUDE}.json forbids`]],
  [{ [`${CLAUDE}.json`]: '{"strictPluginOnlyCustomization": ["hooks"]}' }, [`${CLAUDE}.json forbids`]],
  [{ [`${CLAUDE}.json`]: '{"statusLine": {"command": "x"}}' }, [`${CLAUDE}.json has its own status line`]],
  [
    {
      [`${CLAUDE}.json`]: '{"disableAllHooks": false}',
      [`${CLAUDE}.d/10.json`]: '{"disableAllHooks": true}',
    },
    [`${CLAUDE}.d/10.json turns all hooks off`],
  ],
  [
    {
      [`${CLAUDE}.json`]: '{"disableAllHooks": false}',
      '.claude/settings.local.json': '{"disableAllHooks": true}',
    },
    [],
  ],
  [
    { '/etc/codex/requirements.toml': 'allow_managed_hooks_only = true' },
    ['/etc/codex/requirements.toml forbids'],
  ],
  [
    {
      '/etc/codex/requirements.toml': 'features.hooks = false',
      '.codex/config.toml': 'features.hooks = true',
    },
    ['/etc/codex/requirements.toml turns'],
  ],
  [{ '/etc/codex/config.toml': 'features.hooks = false', '.codex/config.toml': 'features.hooks = true' }, []],
])("follows the administrator's files %j", async (files, expected) => {
  const saves = Object.entries(files).map(
    ([file, text]) => `mkdir -p $(dirname ${file}); echo '${text}' >${file}`,
  );

  const result = await inNamespace(
    await machineWithAllAgents(),
    ['mount -t tmpfs tmpfs /etc', ...saves, DOCTOR].join('; '),
  );

  expect([result.exitCode, failuresIn(result)]).toEqual([
    expected.length,
    expected.map((text) => expect.stringContaining(text)),
  ]);
});
