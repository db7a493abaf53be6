// Which folder may import which. docs/architecture.md says what each folder is for.
const BELOW_PLUGIN = ['hooks', 'render', 'board', 'actions', 'alerts', 'bridge'];

/** Every folder may also import `core`. No list names `cli`, so nothing imports it. */
const MAY_IMPORT = {
  core: [],
  hooks: [],
  render: [],
  'sbx-kit': [],
  board: ['hooks'],
  actions: ['board', 'hooks'],
  alerts: ['board', 'render', 'actions'],
  bridge: ['board', 'render'],
  plugin: BELOW_PLUGIN,
  serve: [...BELOW_PLUGIN, 'plugin'],
  setup: [...BELOW_PLUGIN, 'plugin', 'serve', 'sbx-kit'],
};

function onlyImports(name, path, folders) {
  return {
    name,
    severity: 'error',
    from: { path },
    to: { dependencyTypes: ['local'], pathNot: `^(core|${folders.join('|')})/|^package\\.json$` },
  };
}

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      onlyImports(`${folder}-imports-downwards`, `^${folder}/`, [folder, ...allowed]),
    ),
    onlyImports('install-imports-downwards', '^install\\.ts$', ['setup', ...MAY_IMPORT.setup]),
    {
      // Only the status line, `report` and the takeover from the Bash claudebar are about one agent alone.
      name: 'agents-are-reached-through-their-list',
      severity: 'error',
      from: { path: '^(board|actions|serve)/' },
      to: { path: '^hooks/(?!shared/)[^/]+/' },
    },
    {
      name: 'pure-code-uses-no-node-module',
      severity: 'error',
      from: { path: '^(render|core/model)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'pure-code-takes-only-types-from-io',
      severity: 'error',
      from: { path: '^(render|core/(base|model))/' },
      to: { path: '^core/(system|store)/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
