import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { detectMenuHost } from '../../../render/menu/hosts.ts';
import { boardOf, demo, drawn, LAUNCHER } from '../../support/drawn-menu.ts';
import { throwawayDir, write } from '../../support/files.ts';
import { hostileText, JOINS_NEXT } from '../../support/hostile-text.ts';
import { arrowStops, parseArgos, parseSwiftBar, parseXbar } from '../../support/menu-parsers.ts';

const PARSERS = { swiftbar: parseSwiftBar, xbar: parseXbar, argos: parseArgos };

const menu = (host, ...rest) => PARSERS[host](drawn(host, ...rest));
const texts = ({ rows }) => rows.filter(({ params }) => !params.alternate).map(({ text }) => text.trim());

describe.each(Object.keys(PARSERS))('%s', (host) => {
  it.each([
    [{}, '✳ 🔴1 🟠1 ⛔1 🟢2 🔵1'],
    [{ BAR_SHOW_WORKING: '0' }, '✳ 🔴1 🟠1 ⛔1 🟢2'],
    [{ BAR_STYLE: 'minimal' }, '✳ 🔴3'],
    [{ BAR_STYLE: 'lights' }, '✳ 🔴🟠⛔🟢🟢🔵'],
    [{ BAR_THEME: 'cow' }, '✳ 🐮1 🐽1 💩1 🥛2 🐄1'],
    [{ BAR_THEME: 'shapes' }, '✳ ✋1 ❓1 ❌1 ✅2 ⏳1'],
  ])('with %o the menu bar reads %s', (settings, bar) => {
    expect(menu(host, demo, settings).bar.text).toBe(bar);
  });

  it('hides zero counts, keeps minimal dark until needed, and caps the lights', () => {
    const busy = boardOf(...Array(12).fill({ state: 'working' }));

    expect(menu(host, busy).bar.text).toBe('✳ 🔵12');
    expect(menu(host, busy, { BAR_STYLE: 'minimal' }).bar.text).toBe('✳');
    expect(menu(host, busy, { BAR_STYLE: 'lights' }).bar.text).toBe(`✳ ${'🔵'.repeat(10)} +2`);
  });

  it('groups the sessions and says what each wants', () => {
    expect(texts(menu(host)).slice(0, 33)).toEqual([
      'Needs you',
      '🔴 billing-api — needs approval · 4m',
      '↳ Fix rounding in partial refunds · @ fix/refunds [claude] · Opus 5.6',
      '$ npm run migrate -- --env staging',
      '# Apply the refunds migration to staging',
      '│ npm run migrate -- --env staging',
      '# Apply the refunds migration to staging',
      '🟠 storefront — has a question · 2m',
      '↳ Add product search · @ search [codex] · gpt-6.2-sol',
      '? Should search match descriptions as well as names?',
      '⛔ data-pipeline — hit a limit · 11m',
      '↳ Backfill the orders table · @ main [claude] · Opus 5.6',
      "! You've hit your 5-hour limit · resets 5pm",
      '',
      'Ready',
      '🟢 docs-site — asks you · unseen · 7m',
      '↳ Rewrite the quick start · @ main [claude] · Opus 5.6 · shell running',
      '? Should the old tutorial redirect to it?',
      '= 4 files, +85 −9, tests pass',
      '1 ready for over 1h',
      '🟢 infra — done · 3h 10m',
      '↳ Rotate the deploy keys · @ main [claude] · Opus 5.6',
      '» All three keys are replaced, and the old ones are revoked.',
      '',
      'Working',
      '🔵 mobile-app — working · 2/5 tasks · 3m',
      '❯ queue edits while offline and replay them in … · @ offline-sync [claude] · Opus 5.6 · context 82%',
      '',
      'Usage',
      '▰▰▰▰▰▰▰▱▱▱ 74% Claude 5h · resets in 1h 40m',
      '▰▰▰▱▱▱▱▱▱▱ 31% Codex 7d · resets in 4d',
      '',
      'Go to the next session',
    ]);
  });

  it.each([
    ['1', 1],
    ['3.5', 0],
    ['0', 0],
  ])('with STALE_HOURS=%s a three-hour-old row is at depth %i', (hours, depth) => {
    expect(
      menu(host, demo, { STALE_HOURS: hours }).rows.find(({ text }) => text.includes('infra')).depth,
    ).toBe(depth);
  });

  it('names the branch in a row only where two rows have the same project', () => {
    const board = boardOf({ branch: 'one' }, { branch: 'two' }, { project: 'shop', branch: 'three' });

    expect(texts(menu(host, board)).filter((text) => text.includes(' — '))).toEqual([
      '🔴 billing-api @ one — needs approval · 4m',
      '🔴 billing-api @ two — needs approval · 4m',
      '🔴 shop — needs approval · 4m',
    ]);
    expect(drawn(host, board)).toContain('@ three');
  });

  it('focuses on a click and dismisses on an ⌥-click', () => {
    const [row, alternate] = menu(host).rows.filter(({ argv }) => argv);

    expect(row.params).toMatchObject({ bash: LAUNCHER, param1: 'focus', param2: 'demo-1' });
    expect(alternate.params).toMatchObject({
      param1: 'dismiss',
      param2: 'demo-1',
      alternate: 'true',
      refresh: 'true',
    });
  });

  it('says what to do next when it is empty', () => {
    expect(texts(menu(host, boardOf()))).toContain(
      'Run claude or another agent in a terminal and it appears here',
    );
    expect(texts(menu(host, { ...boardOf(), installed: false })).join()).toContain('claudebar install');
  });

  it('keeps titles, prompts, requests and messages out with HIDE_DETAILS', () => {
    const output = drawn(host, demo, { HIDE_DETAILS: '1' });

    expect(output).toContain('billing-api — needs approval');
    for (const { title, prompt, detail, message, request } of demo.sessions) {
      for (const text of [title, prompt, detail, message, request?.description].filter(Boolean))
        expect(output).not.toContain(text);
    }
  });

  it.each([
    ['pt', ['Precisam de você', '🔴 billing-api — precisa de aprovação · 4min', 'Configurações']],
    ['zh', ['需要你处理', '🔴 billing-api — 等待批准 · 4分钟', '设置']],
  ])('speaks %s', (language, expected) => {
    expect(texts(menu(host, { ...demo, language }))).toEqual(expect.arrayContaining(expected));
  });

  it('ends with the version', () => {
    expect(texts(menu(host)).at(-1)).toBe('claudebar 1.0.0');
  });

  it('shows punctuation as it was written', () => {
    const title = String.raw`--- a\nb \\ :smile: "q" it's $(x) ~~~`;

    expect(texts(menu(host, boardOf({ title, detail: 'ls | wc', branch: null, model: null })))).toEqual(
      expect.arrayContaining([`↳ ${title}`, '$ ls ¦ wc']),
    );
  });

  it('lets no text add a row or a parameter', () => {
    const shape = ({ bar, rows }) =>
      [bar, ...rows].map(({ depth, params }) => [depth, { ...params, tooltip: undefined, font: undefined }]);
    const filled = (text) => ({
      ...boardOf(
        { project: text, alias: text, branch: text, title: text, detail: text, profile: text },
        { state: 'ready', since: 0, project: text, title: null, prompt: text },
      ),
      problems: [{ what: text, remedy: text }],
    });
    const plain = shape(menu(host, filled('plain')));

    fc.assert(
      fc.property(hostileText, (text) => void expect(shape(menu(host, filled(text)))).toEqual(plain)),
    );
  });

  it.each(['with space', "o'brien", 'say "hi"', `both ' and " $HOME`, 'pipe|and\\slash', '日本語'])(
    'clicks work from a home named %s',
    (name) => {
      const launcher = write(`${throwawayDir(name)}/claudebar`, '#!/bin/sh\necho "$@"\n', 0o755);

      const [program, ...args] = menu(host, demo, {}, { launcher }).rows.find(({ argv }) => argv).argv;

      expect(execFileSync(program, args, { encoding: 'utf8' })).toBe('focus demo-1\n');
    },
  );
});

describe('SwiftBar', () => {
  it.each(['2.0', '2.1'])('stops ↑/↓ on sessions, requests and commands only, on %s', (version) => {
    const board = { ...demo, problems: [{ what: 'Broken', remedy: 'Mend it' }] };

    const stops = arrowStops(menu('swiftbar', board), version).map((text) => text.split(' — ')[0]);

    expect(stops).toEqual([
      '🔴 billing-api',
      '      $ npm run migrate -- --env staging',
      '🟠 storefront',
      '⛔ data-pipeline',
      '🟢 docs-site',
      '1 ready for over 1h',
      '🔵 mobile-app',
      'Go to the next session',
      'New session',
      'Manage sessions',
      'Clear all',
      '🔕 Sounds are off',
      'Settings',
    ]);
  });

  it.each([
    [undefined, 'CTRL+OPTION+CMD+C'],
    ['CTRL+ALT+C', 'CTRL+OPTION+C'],
    [' command + shift + k ', 'CMD+SHIFT+K'],
    ['F13', 'F13'],
    ['ctrl+alt+up', 'CTRL+OPTION+UPARROW'],
    ['', undefined],
    ...[
      'CTRL+C',
      'CTRL+FN+C',
      'CMD+Q',
      'CTRL+META+C',
      'CTRL+OPTION',
      'SHIFT+A',
      'C',
      'CMD+C bash=x',
      'CMD++',
    ].map((bad) => [bad, 'CTRL+OPTION+CMD+C']),
  ])('registers MENU_SHORTCUT=%s as %s', (MENU_SHORTCUT, registered) => {
    expect(menu('swiftbar', demo, { MENU_SHORTCUT }).bar.params.shortcut).toBe(registered);
  });

  it('registers the second hotkey even on an empty board, unless it is the same as the first', () => {
    const hotkeys = (settings) =>
      menu('swiftbar', boardOf(), settings).rows.filter(({ params }) => params.shortcut);

    expect(hotkeys({})).toMatchObject([
      { params: { shortcut: 'CTRL+OPTION+CMD+N' }, argv: [LAUNCHER, 'next'] },
    ]);
    expect(hotkeys({ NEXT_SHORTCUT: 'ctrl+alt+cmd+c' })).toEqual([]);
  });

  it('adds one ↑/↓ stop for a session without a request, and no more', () => {
    const stops = (count) => arrowStops(menu('swiftbar', boardOf(...Array(count).fill({}))), '2.1').length;

    expect(stops(10) - stops(1)).toBe(9);
  });

  it('puts the whole of a long command in the tooltip', () => {
    const detail = `deploy ${'very '.repeat(30)}carefully`;

    const row = menu('swiftbar', boardOf({ detail })).rows.find(({ text }) => text.includes('deploy'));

    expect(row.text).toMatch(/^ +\$ deploy very .*….* very carefully$/);
    expect(row.params.tooltip).toBe(`$ ${detail}`);
  });

  it.each(JOINS_NEXT)('closes a tooltip that ends in %j, and escapes nothing after it', (last) => {
    const detail = `deploy ${'very '.repeat(30)}bash=/bin/evil ${last}\\n ${last}`;

    const row = menu('swiftbar', boardOf({ detail })).rows.find(({ text }) => text.includes('deploy'));

    expect(row.params).toMatchObject({ symbolize: 'false', emojize: 'false' });
    expect(row.params.tooltip).toContain('bash＝/bin/evil');
    expect(row.text).toContain(`${last}⧵n`);
  });
});

describe('Waybar', () => {
  it('gets one line of JSON with the counts, the board and classes to style', () => {
    const output = drawn('waybar');

    expect(output.trim()).not.toContain('\n');
    expect(JSON.parse(output)).toMatchObject({
      text: '✳ 🔴1 🟠1 ⛔1 🟢2 🔵1',
      class: ['permission', 'needs-you'],
    });
    expect(JSON.parse(output).tooltip).toContain('$ npm run migrate');
  });

  it('lets no text become markup', () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const { tooltip } = JSON.parse(
          drawn('waybar', boardOf({ project: text, title: text, detail: text })),
        );

        expect(tooltip).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
        expect(tooltip.split('\n')).toHaveLength(4);
      }),
    );
  });
});

it('tells the menu hosts apart by their environment', () => {
  expect(
    [{ SWIFTBAR: '1', BitBarDarkMode: '1' }, { XBARDarkMode: 'false' }, { ARGOS_VERSION: '2' }, {}].map(
      detectMenuHost,
    ),
  ).toEqual(['swiftbar', 'xbar', 'argos', undefined]);
});

it.each([
  [parseXbar, 'a | tooltip=x'],
  [parseXbar, 'a | b | size=1'],
  [parseXbar, 'a | color=red,blue'],
  [parseSwiftBar, 'a | size=1 stray size=2'],
  [parseSwiftBar, 'a | shortcut=CTRL+ALT+C'],
  [parseSwiftBar, String.raw`a\nb`],
  [parseSwiftBar, 'a | tooltip="b\u0600" size=1'],
  [parseSwiftBar, 'a | tooltip="\u0301b c" size=1'],
  [parseSwiftBar, 'a :smile: | symbolize=false'],
])('the strict parser refuses case %#', (parse, row) => {
  expect(() => parse(`bar\n---\n${row}\n`)).toThrow();
});
