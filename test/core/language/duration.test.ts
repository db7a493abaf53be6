import { expect, it } from 'vitest';
import { shortDuration } from '../../../core/language/duration.ts';

it.each([
  [-5, '0s'],
  [59_999, '59s'],
  [3_599_000, '59m'],
  [3_900_000, '1h 5m'],
  [36_600_000, '10h'],
  [200_000_000, '2d'],
])('writes %i ms as %s', (ms, text) => {
  expect(shortDuration(ms)).toBe(text);
});
