import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { posedBoard } from '../../../render/demo.ts';
import { frameOf, pictureOf } from '../../../render/pixel/frame.ts';
import { pixelWidth, spelled } from '../../../render/pixel/lettering.ts';
import { allLoops } from '../../../render/pixel/motion.ts';
import { box, FRONT, rasterise } from '../../../render/pixel/shapes.ts';
import { POSES } from '../../../render/pixel/subject.ts';
import { encodeAnim } from '../../../serve/busybar/anim.ts';
import { bitmapElements, deviceWidth, nativeElements } from '../../../serve/busybar/elements.ts';
import { decodeAnim } from '../../support/anim-decoder.ts';
import { parseSwiftBar, parseXbar } from '../../support/menu-parsers.ts';
import { configure, pixelsIn, previewOf } from '../../support/serving.ts';
import { called, createWorld, MINUTE, returned } from '../../support/world.ts';

const STYLES = ['minimal', 'avatar', 'board'];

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
    "in the %s style stays on the screen, clear of its motion and within the Bar's limits",
    (style) => {
      fc.assert(
        fc.property(boards, fc.constantFrom(pixelWidth, deviceWidth), (board, ruler) => {
          const frame = frameOf(board, style, undefined, ruler);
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

  it.each(STYLES)('in the %s style differs in every state', (style) => {
    const pictures = POSES.map((pose) => frameOf(posedBoard(pose, 1e12), style));
    expect(pictures.map(({ loop }) => loop)).toEqual(POSES.map((pose) => `${style}_${pose}`));
    expect(new Set(pictures.map((frame) => pictureOf(frame, 'front').pixels.join())).size).toBe(POSES.length);
  });

  it.each([
    ['Café-São', 'CAFE-SAO'],
    ['商店', 'SHANGDIAN'],
    ['проект', 'PROEKT'],
    ['🚀', '?'],
  ])('spells %s as %s', (name, expected) => expect(spelled(name)).toBe(expected));
});

describe('the session that is shown', () => {
  it('is the blocked one, else the one last talked to, whatever tools the others call', async () => {
    const world = createWorld();
    const shown = async () => frameOf((await readBoard(world.system())).board, 'minimal').subject;
    const first = world.claude().work();
    const second = world.claude().work();
    first.append(called('a', 'Bash', { command: 'ls' }), returned('a'));
    expect(await shown()).toBe(await second.key());
    first.ask();
    second.finish().work();
    expect(await shown()).toBe(await first.key());
    first.register('busy');
    expect(await shown()).toBe(await second.key());

    second.finish();
    expect(await shown()).toBe(await second.key());
    world.pass(2 * MINUTE);
    expect(await shown()).toBe(await first.key());

    second.work().fail();
    expect(await shown()).toBe(await second.key());
    world.pass(2 * MINUTE);
    expect(await shown()).toBe(await first.key());
  });
});

describe('the words on the Bar', () => {
  const board = posedBoard('permission', 1e12);
  const boardOf = (...rows) => ({
    ...board,
    sessions: rows.map((fields, index) => ({
      ...board.sessions[0],
      key: `k${index}`,
      project: 'shop',
      branch: 'main',
      title: null,
      ...fields,
    })),
  });
  const textsIn = (shapes) => shapes.flatMap(({ text }) => text ?? []);

  it.each([
    [
      [{}, { project: 'blog' }],
      ['SHOP', 'BLOG'],
    ],
    [
      [{}, { branch: 'fix/cart' }],
      ['SHOP MAIN', 'SHOP CART'],
    ],
    [
      [{ title: 'Add search' }, {}, {}],
      ['SHOP 1', 'SHOP 2', 'SHOP 3'],
    ],
    [
      [{ project: 'service-auth' }, { project: 'service-auth', branch: 'dev' }],
      ['1. SERVICE-AUTH', '2. SERVICE-AUTH'],
    ],
    [
      [{ alias: '🚀' }, { project: '🛒' }],
      ['SHOP', 'CLAUDE'],
    ],
  ])('tell %j apart as %j', (rows, names) => {
    expect(textsIn(frameOf(boardOf(...rows), 'board').back).filter((text) => text !== 'ALLOW?')).toEqual(
      names,
    );
  });

  it('do not pass over snoozed sessions, a large count or the scarcer limit', () => {
    const front = (style, ...rows) => textsIn(frameOf(boardOf(...rows), style).still);
    expect(front('board', { snoozed: true })).toContain('ALL SNOOZED');
    expect(front('board', ...Array(140).fill({}))).toContainEqual(expect.stringMatching(/^\+13\d$/));
    const quotas = [
      { name: 'month', left: 100 },
      { name: 'week', left: 4 },
    ];
    expect(front('minimal', { glance: { ...board.sessions[0].glance, quotas } })).toEqual([
      'SHOP',
      'WEEK',
      '4%',
      'ALLOW?',
    ]);
  });
});

describe('the same pixels elsewhere', () => {
  it.each([
    ['swiftbar', parseSwiftBar],
    ['xbar', parseXbar],
  ])('are in the menu bar of %s', async (host, parse) => {
    const world = createWorld();
    world.claude().work().ask();
    configure(world, { BAR_STYLE: 'pixel', BUSYBAR_STYLE: 'avatar' });
    const { out } = await world.cli('menu', '--host', host);
    expect(() => parse(out)).not.toThrow();
    const [, image] = /^ \| image=(\S+)/.exec(out);
    expect(pixelsIn(Buffer.from(image, 'base64'))).toEqual(await previewOf(world, '--scale', '2'));
  });

  it('are blocks in a terminal', async () => {
    const { out } = await createWorld().cli('busybar', 'preview', '--demo');
    expect(out).toMatch(/^([ ▀▄█]{72}\n){8}$/);
    expect(out).toMatch(/^█▀{70}█\n/);
  });

  it('go only into a file that is named as a PNG', async () => {
    const world = createWorld();
    expect((await world.cli('busybar', 'preview', `${world.home}/notes.txt`)).code).toBe(2);
    expect((await world.cli('busybar', 'preview', `${world.home}/no/such.png`)).err).toContain(
      'cannot be written',
    );
  });
});
