import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keyHintsOn } from '../../../actions/offers.ts';
import { widthOf } from '../../../core/base/text.ts';
import { resolveConfig } from '../../../core/config/load.ts';
import { translator } from '../../../core/language/languages.ts';
import { demoBoard } from '../../../render/demo.ts';
import { renderTerminal } from '../../../render/terminal/board.ts';
import { renderWatch } from '../../../render/terminal/watch.ts';
import { boardOf, drawn } from '../../support/drawn-menu.ts';
import { hostileText } from '../../support/hostile-text.ts';

it('keeps any text within the terminal and free of escape sequences', () => {
  const demo = demoBoard(0);
  const { config } = resolveConfig('', {}, 'config');

  fc.assert(
    fc.property(hostileText, fc.integer({ min: 24, max: 100 }), (text, columns) => {
      const sessions = [
        { ...demo.sessions[0], project: text, title: text, detail: text, model: text, request: null },
      ];

      const lines = renderTerminal({ ...demo, sessions, meters: [] }, config, { columns, colour: false })
        .trimEnd()
        .split('\n');

      expect(lines).toHaveLength(6);
      expect(lines.filter((line) => widthOf(line) > columns || /\p{Cc}/u.test(line))).toEqual([]);
    }),
  );
});

const MODES = [
  () => ({}),
  () => ({ isCompact: true, top: 99 }),
  (text) => ({ filter: text, isTypingFilter: true }),
  () => ({ peek: { key: 'demo-1', top: 3 } }),
  () => ({ help: { top: 3 } }),
];

it('fills any screen exactly with the live board, and keeps the selection in view', () => {
  const demo = demoBoard(0);
  const { config } = resolveConfig('', {}, 'config');
  const screen = fc.record({
    columns: fc.integer({ min: 2, max: 200 }),
    rows: fc.integer({ min: 4, max: 50 }),
    colour: fc.constant(false),
  });

  fc.assert(
    fc.property(
      hostileText,
      screen,
      fc.constantFrom('en', 'pt', 'zh'),
      fc.boolean(),
      fc.constantFrom(...MODES),
      (text, size, language, hasMessage, mode) => {
        const sessions = demo.sessions.map((session) => ({ ...session, project: text, title: text }));
        const board = {
          ...demo,
          sessions,
          language,
          installed: false,
          problems: [{ what: text, remedy: text }],
        };

        const { lines } = renderWatch(
          board,
          config,
          {
            selected: 'demo-6',
            ...mode(text),
            message: hasMessage ? text : null,
            keyHints: keyHintsOn('terminal', translator(language)),
          },
          size,
        );

        expect(lines).toHaveLength(size.rows);
        expect(lines.filter((line) => widthOf(line) > size.columns || /\p{Cc}/u.test(line))).toEqual([]);
        const { peek, help, filter } = mode(text);
        if (!peek && !help && !filter) expect(lines.some((line) => line.startsWith('>'))).toBe(true);
      },
    ),
  );
});

describe('a row', () => {
  const { config } = resolveConfig('', {}, 'config');
  const triplets = boardOf(
    ...['aaaa', 'bbbb', 'cccc'].map((id) => ({
      key: `claude-${id}`,
      project: 'shop',
      branch: 'main',
      title: `Rewrite the ${id} part of the checkout page`,
    })),
  );
  const placesIn = (lines) =>
    lines.filter((line) => line.includes('🔴 ')).map((line) => line.split('🔴 ')[1].split(/ —| {2}/)[0]);

  it('has its whole place while there is room', () => {
    const lines = renderTerminal(triplets, config, { columns: 85, colour: false }).split('\n');

    expect(placesIn(lines)[0]).toBe('shop @ main · Rewrite the aaaa part of the checkout page');
  });

  it('loses the middle of its place, and not its state', () => {
    const board = boardOf({ project: 'billing-service', branch: 'feature/round-invoice-totals' });

    const text = renderTerminal(board, config, { columns: 50, colour: false });

    expect(text).toMatch(/^🔴 bill\S* @ \S*…\S*-totals — needs approval · \w+$/m);
  });

  it('never reads like another, at any width', () => {
    for (let columns = 13; columns <= 120; columns++) {
      const screen = { columns, rows: 40, colour: false };
      const drawings = [
        renderTerminal(triplets, config, screen).split('\n'),
        renderWatch(triplets, config, { selected: '', message: null }, screen).lines,
        renderWatch(triplets, config, { selected: '', message: null, isCompact: true }, screen).lines,
      ];

      for (const lines of drawings) expect(new Set(placesIn(lines)).size, lines.join('\n')).toBe(3);
    }
  });

  function compactText(board, columns) {
    const view = { selected: '', message: null, isCompact: true };
    return renderWatch(board, config, view, { columns, rows: 20, colour: false }).lines.join('\n');
  }

  it("keeps its compact note, however long another row's name is", () => {
    const detail = 'postgres: query sql: DROP TABLE orders';
    const board = boardOf(
      { key: 'a', project: 'shop', branch: null, detail },
      { key: 'b', project: 'billing-'.repeat(10), branch: null },
    );

    expect(compactText(board, 80)).toContain(`shop  needs approval  $ ${detail}`);
  });

  it('gives its compact name the room that is too small for a note', () => {
    const board = boardOf({ project: 'mobile', branch: 'develop' });

    expect(compactText(board, 40)).toContain('mobile @ develop  needs approval');
  });

  it('stands out if it asks you, in colour and in the tooltip', () => {
    const done = { state: 'ready', reason: 'done', detail: null, request: null, title: null, prompt: null };
    const board = boardOf(
      { ...done, key: 'a', project: 'shop', message: 'Use <b>?', asksYou: true },
      { ...done, key: 'b', project: 'blog', message: 'Fixed.', asksYou: false },
    );

    const text = renderTerminal(board, config, { columns: 80, colour: true });
    const { tooltip } = JSON.parse(drawn('waybar', board));

    expect(text).toContain('\x1b[1;33masks you');
    expect(text).toContain('\x1b[32mdone');
    expect(tooltip.match(/<b>.*<\/b>/g)).toEqual([
      expect.stringContaining('asks you'),
      '<b>   ? Use &lt;b&gt;?</b>',
    ]);
  });
});
