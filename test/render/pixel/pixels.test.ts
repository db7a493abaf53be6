import { describe, expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { posedBoard } from '../../../render/demo.ts';
import { frameOf, pictureOf } from '../../../render/pixel/frame.ts';
import { transliterate } from '../../../render/pixel/lettering.ts';
import { POSES } from '../../../render/pixel/subject.ts';
import { parseSwiftBar, parseXbar } from '../../support/menu-parsers.ts';
import { configure, pixelsIn, previewOf } from '../../support/serving.ts';
import { called, createWorld, MINUTE, returned } from '../../support/world.ts';

const STYLES = ['minimal', 'avatar', 'board'];

describe('a frame', () => {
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
  ])('spells %s as %s', (name, expected) => expect(transliterate(name)).toBe(expected));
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

describe('the words on the BUSY Bar', () => {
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
