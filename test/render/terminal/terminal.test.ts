import fc from 'fast-check';
import { expect, it } from 'vitest';
import { keyHintsOn } from '../../../actions/offers.ts';
import { widthOf } from '../../../core/base/text.ts';
import { resolveConfig } from '../../../core/config/load.ts';
import { translator } from '../../../core/language/languages.ts';
import { demoBoard } from '../../../render/demo.ts';
import { renderTerminal } from '../../../render/terminal/board.ts';
import { renderWatch } from '../../../render/terminal/watch.ts';
import { hostileText } from '../../support/hostile-text.ts';

it('keeps any text within the terminal and free of escape sequences', () => {
  const demo = demoBoard(0);
  const { config } = resolveConfig('', {}, 'config');

  fc.assert(
    fc.property(hostileText, fc.integer({ min: 24, max: 100 }), (text, columns) => {
      const sessions = [{ ...demo.sessions[0], project: text, title: text, detail: text, model: text }];

      const lines = renderTerminal({ ...demo, sessions, meters: [] }, config, { columns, colour: false })
        .trimEnd()
        .split('\n');

      expect(lines).toHaveLength(6);
      expect(lines.filter((line) => widthOf(line) > columns || /\p{Cc}/u.test(line))).toEqual([]);
    }),
  );
});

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
      (text, size, language, hasMessage) => {
        const sessions = demo.sessions.map((session) => ({ ...session, project: text, title: text }));
        const board = {
          ...demo,
          sessions,
          language,
          installed: false,
          problems: [{ what: text, remedy: text }],
        };

        const lines = renderWatch(
          board,
          config,
          {
            selected: 'demo-6',
            message: hasMessage ? text : null,
            keyHints: keyHintsOn('terminal', translator(language)),
          },
          size,
        );

        expect(lines).toHaveLength(size.rows);
        expect(lines.filter((line) => widthOf(line) > size.columns || /\p{Cc}/u.test(line))).toEqual([]);
        expect(lines.some((line) => line.startsWith('>'))).toBe(true);
      },
    ),
  );
});
