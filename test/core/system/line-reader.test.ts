import { expect, it } from 'vitest';
import { readLines } from '../../../core/system/line-reader.ts';
import { throwawayDir, write } from '../../support/files.ts';

it('reads no more bytes than the limit, and only whole lines', () => {
  const file = write(`${throwawayDir()}/lines`, 'aaaa\nbbbb\ncccc\ndd');

  expect(readLines(file, 0, 17, 100)).toEqual({ lines: ['aaaa', 'bbbb', 'cccc'], end: 15, skipped: false });
  expect(readLines(file, 0, 17, 9)).toEqual({ lines: ['cccc'], end: 15, skipped: true });
  expect(readLines(file, 15, 17, 9)).toEqual({ lines: [], end: 15, skipped: false });
});
