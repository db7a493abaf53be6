// Rewrites the table in docs/configuration.md from the settings themselves.
import fs from 'node:fs';
import { SETTING_KEYS, SETTINGS } from '../../core/config/settings.ts';

const page = new URL('../../docs/configuration.md', import.meta.url);
const rows = SETTING_KEYS.map((key) => {
  const { default: value, accepts, meaning } = SETTINGS[key];
  return `| \`${key}\` | ${value && `\`${value}\``} | ${accepts} | ${meaning} |\n`;
});
const table = `| Key | Default | Accepts | Meaning |\n|---|---|---|---|\n${rows.join('')}`;
fs.writeFileSync(
  page,
  fs.readFileSync(page, 'utf8').replace(/^\| Key .*\n(\|.*\n)*/m, () => table),
);
