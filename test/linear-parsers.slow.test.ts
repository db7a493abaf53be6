// No input may cost more than its length. Each test makes an input four times as long, and counts the steps.
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { hostileText } from './support/hostile-text.ts';
import { loadCounted } from './support/steps.ts';

const counter = await loadCounted(`
  export * from './core/base/lines.ts';
  export * from './core/base/parse-duration.ts';
  export * from './core/base/text.ts';
  export * from './core/model/last-words.ts';
  export * from './hooks/shared/call-key.ts';
  export * from './hooks/shared/shell/command-line.ts';
  export * from './hooks/shared/shell/outcomes.ts';
  export * from './render/menu/swiftbar-value.ts';
`);
afterAll(counter.close);

const REPEATS = 60;
/** Linear work grows four times, and quadratic work up to sixteen. */
const MOST_GROWTH = 5;

/** The input is a start, two pieces that are each repeated, and an end. */
async function expectLinear(parse, [start, first, second, end]) {
  const stepsFor = (repeats) =>
    counter.stepsOf((loaded) => parse(loaded, start + first.repeat(repeats) + second.repeat(repeats) + end));

  const steps = await stepsFor(REPEATS);

  expect(steps).toBeGreaterThan(0);
  expect(await stepsFor(4 * REPEATS)).toBeLessThanOrEqual(MOST_GROWTH * steps);
}

describe('a shell command line', () => {
  function judge({ findingsIn, checksIn, stepsIn }, line) {
    const run = { exitCode: 1, output: line, hiddenFailure: 'tests' };
    const findings = findingsIn(line);
    return [checksIn(findings, run), stepsIn(findings, run)];
  }

  it.each([
    ['<<', 'a', '\n', ''],
    ['cat ', '<<a ', '\nb', ''],
    ['', '(', 'make;', ''],
    ['', '{ ', 'make; } ', ''],
    ['', 'echo "$(', ')"', ''],
    ['', 'make && ', 'git push | ', 'tail'],
    ['', 'set -o pipefail;', '(make)|', 'tail'],
    ['echo ', 'a ', '{ ', ''],
    ['', 'env ', 'A=1 ', 'make'],
    ['', 'yarn ', '-f ', 'test'],
    ['', 'sh -c ', '\\"', 'make'],
  ])('of %j, many %j, many %j and %j takes linear steps', (...shape) => expectLinear(judge, shape));

  it('takes linear steps whatever it repeats', async () => {
    const syntax = [...'(){}\'"\\#;&|<>\n `', '$(', '${', "$'", '<<', '<<a', '&&', '||', '((', '))', '2>&1'];
    const words = ['a', 'make ', 'npm ', 'yarn ', 'env ', 'sh -c ', '-p ', 'git push ', 'set pipefail'];
    const piece = fc.string({ unit: fc.constantFrom(...syntax, ...words), maxLength: 3 });

    await fc.assert(
      fc.asyncProperty(fc.tuple(piece, piece, piece, piece), (shape) => expectLinear(judge, shape)),
    );
  });

  it.each(['(', '{ ', '$(', '"$(', 'env '])('may nest %j thousands deep', async (opening) => {
    const line = `${opening.repeat(4000)}make`;
    let findings;

    await counter.stepsOf(({ findingsIn }) => (findings = findingsIn(line)));

    expect(findings).toMatchObject([{ purpose: 'build' }]);
  });
});

it('any text is cleaned, cut and parsed in linear steps', async () => {
  const useText = (loaded, text) => [
    loaded.excerpt(text),
    loaded.callKey(text),
    loaded.swiftBarValue(text),
    loaded.clipMiddle(text, 72),
    loaded.parseDuration(text, 'm'),
    loaded.lastWordsOf(text),
    loaded.visibleLines(text).map((line) => loaded.splitToFit(line, 20)),
  ];
  const piece = hostileText.map((text) => text.slice(0, 20));

  await fc.assert(
    fc.asyncProperty(fc.tuple(piece, piece, piece, piece), ([start, first, second, end]) =>
      // The text starts out long enough to be cut, since cutting is extra work.
      expectLinear(useText, [start, `${first}some`, `${second}text`, end]),
    ),
    { numRuns: 50 },
  );
});
