import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitToFit, visibleLines } from '../../../core/base/lines.ts';
import { widthOf } from '../../../core/base/text.ts';
import { hostileText } from '../../support/hostile-text.ts';

it('keeps indentation and empty lines, and shows what cannot be printed', () => {
  expect(visibleLines('if x:\r\n\ty\n\nrm\rls \x1b[2K\u202e\n')).toEqual([
    'if x:',
    '    y',
    '',
    'rm�ls �[2K�',
  ]);
});

it('wraps any line within the width, and loses nothing', () => {
  fc.assert(
    fc.property(hostileText, fc.integer({ min: 8, max: 60 }), (text, columns) => {
      for (const line of visibleLines(text)) {
        const parts = splitToFit(line, columns);

        expect(parts.join('')).toBe(line);
        expect(Math.max(...parts.map(widthOf))).toBeLessThanOrEqual(columns);
      }
    }),
  );
});
