import { describe, expect, it } from 'vitest';
import { lastWordsOf } from '../../../core/model/last-words.ts';

describe('last words that ask the user', () => {
  it.each([
    ['I have not changed anything yet. Which one do you want?', 'Which one do you want?'],
    ['Two ways.\r\n\r\n**Which do you prefer?**\r\n', 'Which do you prefer?'],
    ['Should I keep `a.b` or [the other](https://example.com)?', 'Should I keep a.b or the other?'],
    ['Which one?\n\n1. Keep it\n2. Drop it\n   for good', 'Which one?'],
    ['Which one?\n\n**Option A:** keep it\n\n**Drop it:** for good', 'Which one?'],
    ['Which one?\n\n| A | B |\n|---|---|\n| x | y |', 'Which one?'],
    ['Should I run this?\n```sh\nmake clean\n```', 'Should I run this?'],
    ['Done. Should I drop it? (y/n)', 'Should I drop it?'],
    ['A or B? Let me know.', 'A or B?'],
    ['**Which do you prefer?**\n- A\n- B\n\n*Nothing is changed yet.*', 'Which do you prefer?'],
    ['Which do you prefer: A. Drop it, or B. Keep it?', 'Which do you prefer: A. Drop it, or B. Keep it?'],
    ['Shall I ask Dr. Smith?', 'Shall I ask Dr. Smith?'],
    ['Should I keep the old\ncolumn for now?', 'Should I keep the old column for now?'],
    ["Two things:\n1. Rename it?\n2. Keep the API? (I'd keep it.)", 'Rename it? ↵ Keep the API?'],
    ['Open points:\n- Is 3.5 enough?', 'Is 3.5 enough?'],
    ['Done. Use a cache, e.g. Redis?', 'Use a cache, e.g. Redis?'],
    ['All green. Shall I push? 🚀', 'Shall I push? 🚀'],
    ['我还没有改动。你想用哪一个？', '你想用哪一个？'],
    ['準備できました。続けますか？', '続けますか？'],
    ['هل أتابع؟', 'هل أتابع؟'],
  ])('%j shows %j', (markdown, line) => {
    expect(lastWordsOf(markdown)).toMatchObject({ line, isQuestion: true });
  });
});

describe('last words that ask nothing', () => {
  it.each([
    ['Does anything use it? No. It is gone.', 'Does anything use it? No. It is gone.'],
    ['The dialog now says "Are you sure?"', 'The dialog now says "Are you sure?"'],
    ['The type is now `string?`', 'The type is now string?'],
    ['Run:\n```sql\nSELECT * FROM t WHERE id = ?\n```', 'Run: ↵ SELECT * FROM t WHERE id = ?'],
    ['## What changed?\n- the parser', 'What changed? ↵ the parser'],
    ['Fixed.\n\n**Why did it fail?**\n- A stale cache', 'Fixed. ↵ Why did it fail? ↵ A stale cache'],
    ['Does it pass?\n\nYes, all 42 tests do.', 'Does it pass? ↵ Yes, all 42 tests do.'],
    ['| File | Status |\n|---|---|\n| `a|b` | fixed |', 'File · Status ↵ a|b · fixed'],
    [
      '> [!NOTE]\n> See [docs](https://example.com/a_(b)), **src/*.ts**, \\*x\\*<br>',
      'See docs, src/*.ts, *x*',
    ],
    ['You asked:\n> why?', 'You asked: ↵ why?'],
    ['# Done\n\n---\n\n* **All** _42_ ~~old~~ tests pass', 'Done ↵ All 42 old tests pass'],
    ['Renamed my_old_name in src/*.ts and lib/*.ts', 'Renamed my_old_name in src/*.ts and lib/*.ts'],
    ['Edited __init__.py and `a**b**`', 'Edited __init__.py and a**b**'],
  ])('%j shows %j', (markdown, line) => {
    expect(lastWordsOf(markdown)).toMatchObject({ line, isQuestion: false });
  });
});

it.each([undefined, null, '', ' \n', '---'])('%j is no last words', (markdown) => {
  expect(lastWordsOf(markdown)).toBeUndefined();
});

it('finds the question after a long text, and keeps 16 KB of the whole', () => {
  const { line, whole } = lastWordsOf(`${'很长的说明。\n'.repeat(5000)}继续吗？`);

  expect(line).toBe('继续吗？');
  expect(whole.truncated).toBe(true);
  expect(Buffer.byteLength(whole.text)).toBeGreaterThan(16 * 1024 - 3);
  expect(Buffer.byteLength(whole.text)).toBeLessThanOrEqual(16 * 1024);
});
