import { createHash } from 'node:crypto';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import type { Bundles } from '../context.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ENTRIES = {
  start: 'cli/quick-start.ts',
  hook: 'hooks/main.ts',
  menu: 'plugin/claudebar.3s.ts',
  cli: 'cli/installed.ts',
};

/** CommonJS, which starts faster than ES modules, with every dependency inside. The first line is a hash. */
export async function bundle(): Promise<Bundles> {
  const bundles: Bundles = new Map();
  const queue = new Map(Object.entries(ENTRIES));
  for (const [name, entry] of queue) {
    const { outputFiles } = await build({
      absWorkingDir: ROOT,
      entryPoints: [entry],
      bundle: true,
      write: false,
      minify: true,
      platform: 'node',
      target: 'node20',
      mainFields: ['module', 'main'],
      supported: { 'dynamic-import': false },
      tsconfigRaw: {},
      plugins: [splitLazyImports(queue)],
      logLevel: 'silent',
    });
    const code = outputFiles[0]?.text ?? '';
    bundles.set(`${name}.cjs`, `//${createHash('sha256').update(code).digest('hex')}\n${code}`);
  }
  return bundles;
}

/** esbuild splits only ES modules. This gives each `import()` of ours a bundle that is read only when used. */
function splitLazyImports(queue: Map<string, string>): Plugin {
  return {
    name: 'split-lazy-imports',
    setup(bundler) {
      bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, resolveDir, path: specifier }) => {
        if (kind !== 'dynamic-import') return undefined;
        const entry = path.resolve(resolveDir, specifier);
        const name = `lazy-${path.basename(entry, '.ts')}`;
        queue.set(name, entry);
        return { path: `./${name}.cjs`, external: true };
      });
    },
  };
}
