// Which directory may import which. docs/architecture.md gives the reasons.
const MAY_IMPORT = {
  core: [],
  hooks: ['core'],
  render: ['core'],
  plugin: ['core', 'hooks', 'render'],
  bridge: ['core', 'hooks', 'render'],
  'sbx-kit': ['core'],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `${layer}-imports-downwards`,
      severity: 'error',
      from: { path: `^${layer}/` },
      to: { dependencyTypes: ['local'], pathNot: `^(${[layer, ...allowed].join('|')})/|^package\\.json$` },
    })),
    {
      name: 'render-is-pure',
      severity: 'error',
      from: { path: '^render/' },
      to: { dependencyTypes: ['core'] },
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
