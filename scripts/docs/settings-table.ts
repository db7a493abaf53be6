// Rewrites the tables of settings in docs/configuration.md, one per feature, from the settings themselves.
import fs from 'node:fs';
import type { Setting } from '../../core/config/setting-kinds.ts';
import { SETTINGS_BY_FEATURE } from '../../core/config/settings.ts';

/** A run of third-level headings, each followed by a table of settings. */
const GENERATED_TABLES = /(\n### .*\n\n\| Key .*\n(\|.*\n)*)+/;

function tableFor(feature: string, settings: Record<string, Setting<unknown>>): string {
  const rows = Object.entries(settings).map(
    ([key, { default: value, accepts, meaning }]) =>
      `| \`${key}\` | ${value && `\`${value}\``} | ${accepts} | ${meaning} |\n`,
  );
  return `\n### ${feature}\n\n| Key | Default | Accepts | Meaning |\n|---|---|---|---|\n${rows.join('')}`;
}

const page = new URL('../../docs/configuration.md', import.meta.url);
const tables = Object.entries(SETTINGS_BY_FEATURE).map(([feature, settings]) => tableFor(feature, settings));
fs.writeFileSync(
  page,
  fs.readFileSync(page, 'utf8').replace(GENERATED_TABLES, () => tables.join('')),
);
