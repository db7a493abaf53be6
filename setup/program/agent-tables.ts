// A table that is built while the program runs refers to every job of every agent, so the hook's bundle would hold
// the installers too. This plugin writes each table out, and esbuild then drops what a bundle does not use.
import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';
import type { Agent } from '../../hooks/agent.ts';
import { tableOf } from '../../hooks/agents.ts';

/** The source of one table, such as `{ claude: claude.setup, codex: codex.setup }`. */
function tableSource(job: keyof Agent): string {
  const entries = Object.keys(tableOf(job)).map((name) => `${name}: ${name}.${job}`);
  return `{ ${entries.join(', ')} }`;
}

export const writeOutAgentTables: Plugin = {
  name: 'write-out-agent-tables',
  setup(bundler) {
    bundler.onLoad({ filter: /\/hooks\/agents\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const contents = source.replace(/tableOf\('(\w+)'\)/g, (_call, job: keyof Agent) => tableSource(job));
      return { contents, loader: 'ts' };
    });
  },
};
