import { describe, expect, it } from 'vitest';
import { afterProbe, STANDING_BY } from '../../../serve/busybar/takeover.ts';

describe('a standby', () => {
  it.each([
    ['missed missed', false],
    ['missed missed missed', true],
    ['hubWithoutBar missed hubWithoutBar', true],
    ['missed missed healthy missed', false],
    ['unreachable unreachable unreachable missed', false],
    ['missed missed unreachable missed', false],
    ['missed missed missed unreachable', true],
    ['missed missed missed healthy', false],
  ])('after %s is painting: %s', (probes, expected) => {
    expect(probes.split(' ').reduce(afterProbe, STANDING_BY).isPainting).toBe(expected);
  });
});
