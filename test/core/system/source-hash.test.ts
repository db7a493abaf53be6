import fs from 'node:fs';
import { expect, it } from 'vitest';
import { hashSource, SOURCE_ROOT } from '../../../core/system/source-hash.ts';
import packageJson from '../../../package.json' with { type: 'json' };
import { throwawayDir } from '../../support/files.ts';

it('is the same for a copy of the package, and changes with any of its code', () => {
  const copy = throwawayDir();
  for (const entry of packageJson.files)
    fs.cpSync(`${SOURCE_ROOT}/${entry}`, `${copy}/${entry}`, { recursive: true });
  const hashes = [hashSource(copy)];

  for (const file of ['hooks/claude/turn-work.ts', 'install.ts']) {
    fs.appendFileSync(`${copy}/${file}`, '\n');
    hashes.push(hashSource(copy));
  }

  expect(hashes[0]).toBe(hashSource());
  expect(new Set(hashes).size).toBe(3);
});
