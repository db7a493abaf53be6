import { expect, it } from 'vitest';
import { clip } from '../../../core/base/text.ts';

it.each([
  ['plain', 5, 'plain'],
  ['longer', 5, 'long…'],
  ['日本語です', 6, '日本…'],
  ['👩‍👩‍👧👍🏽🇧🇷xx', 7, '👩‍👩‍👧👍🏽🇧🇷…'],
  ['e\u0301e\u0301e\u0301', 2, 'e\u0301…'],
  [`ab${'\u200b'.repeat(5000)}`, 3, `ab${'\u200b'.repeat(10)}…`],
])('clips case %# between graphemes', (text, columns, clipped) => {
  expect(clip(text, columns)).toBe(clipped);
});
