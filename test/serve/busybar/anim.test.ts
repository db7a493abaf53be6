import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allLoops } from '../../../render/pixel/motion.ts';
import { box, FRONT, rasterise } from '../../../render/pixel/shapes.ts';
import { encodeAnim } from '../../../serve/busybar/anim.ts';
import { decodeAnim } from '../../support/anim-decoder.ts';

describe.each(['bicycle0', 'bicycle1'])('the %s encoder', (format) => {
  const expectRoundTrip = (loops) => {
    const { sections, ...header } = decodeAnim(encodeAnim(loops, format));
    expect(header).toEqual({ format, width: 72, height: 16, fps: 25 });
    expect([...sections.keys()]).toEqual(['default', ...loops.map(({ name }) => name)]);
    for (const { name, ticks, steps } of loops) {
      const expected = steps.flatMap((step) => Array(ticks).fill(rasterise(step, FRONT).pixels.join()));
      expect(sections.get(name).map((pixels) => pixels.join())).toEqual(expected);
    }
  };

  it('round-trips every loop that we play', () => expectRoundTrip(allLoops()));

  it('round-trips noise, long runs and nothing at all', () => {
    const colours = fc.array(fc.tuple(fc.integer({ min: 1, max: 300 }), fc.option(fc.nat(3))), {
      maxLength: 60,
    });
    const noise = Array.from({ length: 72 * 16 }, (_, index) => index * 9973);
    const stepOf = (pixels) =>
      pixels
        .slice(0, 72 * 16)
        .flatMap((colour, at) => (colour === null ? [] : box(at % 72, Math.floor(at / 72), 1, 1, colour)));
    fc.assert(
      fc.property(colours, fc.integer({ min: 1, max: 4 }), (runs, ticks) => {
        const pixels = runs.flatMap(([length, colour]) =>
          colour === 3 ? noise.slice(0, length) : Array(length).fill(colour),
        );
        expectRoundTrip([
          { name: 'a', ticks, steps: [stepOf(noise), []] },
          { name: 'b', ticks: 2, steps: [stepOf(pixels)] },
        ]);
      }),
      { numRuns: 30 },
    );
  });
});
