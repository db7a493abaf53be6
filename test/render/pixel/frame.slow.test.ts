import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { posedBoard } from '../../../render/demo.ts';
import { frameOf } from '../../../render/pixel/frame.ts';
import { pixelWidth } from '../../../render/pixel/lettering.ts';
import { allLoops } from '../../../render/pixel/motion.ts';
import { box, FRONT, rasterise } from '../../../render/pixel/shapes.ts';
import { POSES } from '../../../render/pixel/subject.ts';
import { bitmapElements, deviceWidth, nativeElements } from '../../../serve/busybar/elements.ts';

const STYLES = ['minimal', 'avatar', 'board'];

describe('a frame', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 40 }), fc.constant('W'.repeat(300)));

  const percent = fc.integer({ min: 0, max: 100 });

  const boards = fc
    .record({
      pose: fc.constantFrom(...POSES),
      copies: fc.nat(120),
      project: text,
      model: fc.option(text),
      effort: fc.option(text),
      fast: fc.boolean(),
      contextPercent: fc.option(percent),
      tag: fc.constantFrom(null, 'WM', '#00A4EF'),
      quotas: fc.array(fc.record({ name: fc.constantFrom('5h', '7d', 'MMMMMM'), left: percent }), {
        maxLength: 4,
      }),
    })
    .map(({ pose, copies, tag, quotas, ...fields }) => {
      const board = posedBoard(pose, 1e12);
      const crowd = Array.from({ length: copies }, (_, index) => ({
        ...board.sessions.at(-1),
        key: `k${index}`,
      }));
      const sessions = [...board.sessions, ...crowd].map((session) => ({
        ...session,
        ...fields,
        glance: { ...session.glance, tag, quotas },
      }));
      return { ...board, sessions };
    });

  const loops = new Map(allLoops().map(({ name, steps }) => [name, rasterise(steps.flat(), FRONT).pixels]));

  it.each(STYLES)(
    "in the %s style stays on the screen, clear of its motion and within the BUSY Bar's limits",
    (style) => {
      fc.assert(
        fc.property(boards, fc.constantFrom(pixelWidth, deviceWidth), (board, measure) => {
          const frame = frameOf(board, style, undefined, measure);
          const taken = loops.get(frame.loop).map((colour) => colour !== null);
          for (const shape of frame.still.filter(({ kind }) => kind === 'label')) {
            expect(shape.x >= 0 && shape.x + shape.width <= 72).toBe(true);
            const room = rasterise(
              [box(shape.x, shape.y, shape.width, shape.font === 'tall' ? 7 : 5, 1)],
              FRONT,
            ).pixels;
            expect(room.some((lit, index) => lit && taken[index])).toBe(false);
            room.forEach((lit, index) => (taken[index] ||= lit !== null));
          }
          expect(nativeElements(frame).length).toBeLessThan(60);
          for (const { data } of bitmapElements(frame, false))
            expect(Number(data.split('\n')[1].split(' ')[2])).toBeLessThanOrEqual(32);
        }),
        { numRuns: 100 },
      );
    },
  );
});
