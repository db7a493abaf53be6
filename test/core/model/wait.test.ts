import { expect, it } from 'vitest';
import { reachedAt } from '../../../core/model/wait.ts';

const BEGAN = 100_000;
const session = (state, since, more = {}) => ({
  state,
  since,
  origin: 'host',
  reason: null,
  suspended: false,
  wakesAfter: null,
  ...more,
});
const old = (state, more?) => session(state, BEGAN - 60_000, more);
const fresh = (state, more?) => session(state, BEGAN + 500, more);

it.each([
  ['a turn that ends', undefined, old('working'), fresh('ready'), 0],
  ['a turn that ended just before the first read showed it', undefined, old('working'), old('ready'), 0],
  ["the previous turn's ready", undefined, old('ready'), old('ready'), 5000],
  ['the same, when the row falls back on it', undefined, session('working', BEGAN - 10), old('ready'), 5000],
  ["a guest's previous ready", 'done', old('ready'), old('ready', { origin: 'sbx:box' }), 10_000],
  ["the previous turn's error", 'needs-you', old('error'), old('error'), 5000],
  ['a whole turn between two reads', 'done', old('ready'), fresh('ready'), 0],
  ['a dialog that was open', undefined, old('permission'), old('permission'), 1000],
  ['a new dialog', 'needs-you', old('ready'), fresh('waiting'), 0],
  ['a snoozed dialog', 'needs-you', old('working'), fresh('permission', { snoozed: true }), 0],
  ['a dialog, for done', 'done', old('working'), fresh('permission'), Infinity],
  ['an error, for done', 'done', old('working'), fresh('error'), Infinity],
  ['a result, for needs-you', 'needs-you', old('working'), fresh('ready'), Infinity],
  ['a suspended turn', undefined, old('working'), fresh('ready', { suspended: true }), Infinity],
  ["a loop's sleep", undefined, old('working'), fresh('ready', { wakesAfter: 60_000 }), Infinity],
  ['work', undefined, old('ready'), fresh('working'), Infinity],
])('waits for %s', (_, goal, first, current, expected) => {
  expect(reachedAt({ goal, first, beganAt: BEGAN }, current) - BEGAN).toBe(expected);
});
