import fc from 'fast-check';

const FRAGMENTS = [
  '|',
  ' | bash=/bin/evil ',
  'param1=x',
  '---',
  '--',
  '~~~',
  '"',
  "'",
  '\\',
  '\\n',
  ':smile:',
  '=',
  '&',
  '+',
  '%22',
  '\n',
  '\r',
  '\v',
  '\f',
  '\t',
  '\0',
  '\u0085',
  '\u2028',
  '\u2029',
  '\x1b[31m',
  '\x1b]0;x\x07',
  '\u009b',
  '\u202e',
  '\u200d',
  '\u0301',
  '\ud83d',
  '👩‍👩‍👧',
  '日本語',
  '<b>',
  '$(id)',
  '`id`',
  'x'.repeat(80),
];

/** Generates non-empty text that mixes every menu host's, shell's and terminal's syntax with arbitrary Unicode. */
export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...FRAGMENTS), fc.string({ unit: 'binary', minLength: 1 })), {
    minLength: 1,
  })
  .map((parts) => parts.join(''));
