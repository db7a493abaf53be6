import { describe, expect, it } from 'vitest';
import { actionsOn, commandFor, keyHintsOn, offersOn } from '../../actions/offers.ts';
import { ACTIONS } from '../../actions/table.ts';
import { translator } from '../../core/language/languages.ts';
import { busyDesktop, TYPED_NAME } from '../support/busy-desktop.ts';
import { startServe } from '../support/serving.ts';

const VERBS = ACTIONS.map(({ verb }) => verb);
/** resume.test.ts has the tests of these. */
const isAboutEnded = (action) => commandFor(action)[0] === 'resume';

it('names each action by a verb of its own', () => {
  expect(VERBS).toEqual([...new Set(VERBS)]);
});

it('gives a command to every action that the menu or the page offers', () => {
  const withOwnCommand = ACTIONS.filter(({ command }) => command?.help || command?.isCustom).map(
    ({ verb }) => verb,
  );

  for (const action of [...actionsOn('menu'), ...actionsOn('page')])
    expect(withOwnCommand, action.verb).toContain(commandFor(action)[0]);
});

describe.each(['menu', 'page'])("the %s's buttons", (surface) => {
  const withButtons = ACTIONS.filter(
    (action) => action.button && (action.button.only ?? surface) === surface && !isAboutEnded(action),
  );

  /** The buttons for an action on the board, or on the first session that has any. */
  function buttonsFor({ verb }, { board, config }) {
    const offers = offersOn(surface, board, config);
    const rows = [
      { target: board, buttons: offers.forBoard },
      ...board.sessions.map((session) => ({ target: session, buttons: offers.forSession(session) })),
    ];
    return rows
      .map(({ target, buttons }) => ({ target, buttons: buttons.filter((offer) => offer.verb === verb) }))
      .find(({ buttons }) => buttons.length > 0);
  }

  const cases = withButtons.flatMap((action) =>
    ((surface === 'menu' && action.button.choices) || [undefined]).map((choice, index) => [
      [action.verb, choice].join(' ').trim(),
      { action, choice, index },
    ]),
  );

  it.each(cases)(
    'run a command for %s that does what the action does',
    async (_, { action, choice, index }) => {
      const clicked = await busyDesktop();
      const called = await busyDesktop();
      const context = await called.context();
      const { target, buttons } = buttonsFor(action, context.loaded);

      const result = await clicked.world.cli(...buttons[index].command);
      await action.run(target, context, action.argument?.input ? TYPED_NAME : choice);

      expect(result).toEqual({ code: 0, out: '', err: '' });
      expect(await clicked.changes()).toEqual(await called.changes());
      expect(await clicked.changes()).not.toEqual([]);
    },
  );
});

it.each([
  ['menu', 'blocked', 'snooze snooze snooze rename rename-session dismiss'],
  ['menu', 'failed', 'snooze snooze snooze rename rename-session dismiss'],
  ['menu', 'seen', 'unread snooze snooze snooze rename rename-session dismiss'],
  ['menu', 'finished', 'read snooze snooze snooze rename rename-session dismiss'],
  ['menu', 'snoozed', 'wake rename rename-session dismiss'],
  ['page', 'blocked', 'snooze rename rename-session dismiss'],
  ['page', 'failed', 'clear-errors snooze rename rename-session dismiss'],
  ['page', 'seen', 'unread snooze rename rename-session dismiss'],
  ['page', 'snoozed', 'wake rename rename-session dismiss'],
])('the %s offers a %s session only what applies: %s', async (surface, id, verbs) => {
  const { board, config } = (await (await busyDesktop()).context()).loaded;
  const session = board.sessions.find((found) => found.id === id);

  const offers = offersOn(surface, board, config).forSession(session);

  expect(offers.map(({ verb }) => verb).join(' ')).toBe(verbs);
});

describe('POST /actions', () => {
  const ON_THE_PAGE = [
    ['focus', 'working', ['+ working: visited']],
    ['next', undefined, ['+ blocked: visited']],
    ['clear-errors', 'failed', ['- failed: failed']],
    ['unread', 'seen', ['+ seen: unread']],
    ['read', 'finished', ['+ finished: visited', '- finished: unread']],
    ['rename-session', 'working', ['+ working: session named --all']],
    ['snooze', 'working', ['+ working: snoozed for 1h']],
    ['wake', 'snoozed', ['- snoozed: snoozed for 2h']],
    ['rename', 'working', ['+ working: named --all']],
    ['dismiss', 'working', ['+ working: dismissed']],
    ['restore', undefined, ['- dismissed: dismissed']],
  ];

  async function served() {
    const desktop = await busyDesktop();
    const server = await startServe(desktop.world);
    const headers = { Origin: server.url, 'Content-Type': 'application/json' };
    const post = (verb, id) =>
      server.post('/actions', { verb, key: id && desktop.keyOf(id), name: '--all' }, headers);
    return { ...desktop, post };
  }

  it.each(ON_THE_PAGE)('takes %s', async (verb, id, expected) => {
    const { post, changes } = await served();

    expect(await post(verb, id)).toMatchObject({ status: 200, json: { ok: true, message: '' } });
    expect(await changes()).toEqual(expected);
  });

  it('takes every verb that the page offers', async () => {
    const { post } = await served();

    for (const { verb } of actionsOn('page').filter((action) => !isAboutEnded(action)))
      expect(await post(verb, 'seen'), verb).toMatchObject({ status: 200, json: { ok: true } });
  });

  it('refuses every other verb, and runs no command for it', async () => {
    const { world, post, changes } = await served();
    const others = VERBS.filter((verb) => !actionsOn('page').some((action) => action.verb === verb));
    expect(others).toEqual(expect.arrayContaining(['dismiss-all', 'clear-all-errors', 'start-another']));

    for (const verb of [...others, 'status', 'constructor', ''])
      expect((await post(verb, 'working')).status, verb).toBe(400);

    expect(world.commands.filter(([program]) => program === process.execPath)).toEqual([]);
    expect(await changes()).toEqual([]);
  });
});

it.each([
  [
    'en',
    '⏎ focus,n next,u read or unread,s snooze,r rename project,R rename session,d dismiss,z restore,e clear errors,+ new',
  ],
  [
    'pt',
    '⏎ focar,n próxima,u lida ou não,s adiar,r renomear projeto,R renomear sessão,d dispensar,z restaurar,e limpar erros,+ nova',
  ],
  ['zh', '⏎ 前往,n 下一个,u 已读或未读,s 稍后提醒,r 重命名项目,R 重命名会话,d 忽略,z 恢复,e 清除错误,+ 新建'],
])(
  'has the same key hints in %s for the live board and the page, which starts no session',
  (language, list) => {
    const hintsOn = (surface) =>
      keyHintsOn(surface, translator(language)).map(({ key, label }) => `${key} ${label}`);

    expect(hintsOn('terminal')).toEqual(list.split(','));
    expect(hintsOn('page')).toEqual(list.split(',').slice(0, -1));
  },
);
