import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { MOST_QUESTION_LISTS } from '../../../bridge/whole-texts.ts';
import { findExcess, RECORD_LIMITS } from '../../../core/base/json-limits.ts';
import { snapshotSchema } from '../../../core/model/snapshot.ts';

const list = (length, item = {}) => Array(length).fill(item);
const fields = (length) => Object.fromEntries(list(length).map((_, index) => [`f${index}`, 0]));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

it.each([
  ['a list at the limit', { sessions: list(100) }, undefined],
  ['a list past it', { sessions: list(101) }, 'more than 100 sessions'],
  ['a list deep inside', { a: [{ b: { steps: list(101, 'x') } }] }, 'more than 100 steps'],
  ['a list after a string in a list', ['text', list(101)], 'more than 100 items in one list'],
  ['a list with a long name', { ['n'.repeat(5000)]: list(101) }, 'more than 100 items in one list'],
  ['a list with an odd name', { 'a | bash=x': list(101) }, 'more than 100 items in one list'],
  ['an object at the limit', fields(100), undefined],
  ['an object past it', { checks: fields(101) }, 'more than 100 fields in one object'],
  ['one name many times', `{${list(101, '"a":0').join()}}`, 'more than 100 fields in one object'],
  ['nesting at the limit', nested(16), undefined],
  ['nesting past it', ` \r\n${nested(17)}`, 'more than 16 levels of nesting'],
  ['short lists in short lists', list(30, list(30, list(30, 0))), 'more than 15000 values'],
  ['punctuation in text', { text: '\\"[{,'.repeat(500), next: '\\' }, undefined],
  ['a page that is not JSON', `<html>${'[,'.repeat(500)}`, undefined],
  ['text that is cut short', '{"a":["b\\', undefined],
])('judges %s', (_, json, excess) => {
  expect(findExcess(typeof json === 'string' ? json : JSON.stringify(json))).toBe(excess);
});

it('agrees with a count of the parsed value, however the text is laid out', () => {
  function measure(value) {
    if (typeof value !== 'object' || value === null) return { depth: 0, entries: 0, values: 1 };
    const parts = Object.values(value).map(measure);
    return {
      depth: 1 + Math.max(0, ...parts.map(({ depth }) => depth)),
      entries: Math.max(1, parts.length, ...parts.map(({ entries }) => entries)),
      values: 1 + (parts.reduce((sum, { values }) => sum + values, 0) || 1),
    };
  }
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},: a') });

  fc.assert(
    fc.property(fc.array(fc.oneof(fc.jsonValue(), text)), fc.nat(2), (value, indent) => {
      const json = JSON.stringify(value, null, indent);
      const exact = measure(value);
      expect(findExcess(json, exact)).toBeUndefined();
      for (const limit of Object.keys(exact))
        expect(findExcess(json, { ...exact, [limit]: exact[limit] - 1 })).toBeDefined();
    }),
    { seed: 5, numRuns: 300 },
  );
});

it('admits the fullest snapshot that a sender makes, so that no new field can make a sender exceed it', () => {
  function fullest({ anyOf, properties, items, maxItems, additionalProperties }) {
    if (anyOf) return anyOf.map(fullest).find((option) => option !== 0) ?? 0;
    expect(additionalProperties, 'a record with any keys has no bound').toBeFalsy();
    if (properties)
      return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, fullest(field)]));
    return items ? list(maxItems ?? RECORD_LIMITS.entries + 1, fullest(items)) : 0;
  }

  const snapshot = fullest(z.toJSONSchema(snapshotSchema(), { io: 'input', unrepresentable: 'any' }));
  snapshot.sessions = snapshot.sessions.map((row, index) =>
    index < MOST_QUESTION_LISTS ? row : { ...row, request: { ...row.request, questions: null } },
  );

  expect(snapshot.sessions[0].request.questions[7].options).toHaveLength(12);
  expect(snapshot.sessions[99].glance.quotas).toHaveLength(4);
  expect(findExcess(JSON.stringify(snapshot))).toBeUndefined();
});
