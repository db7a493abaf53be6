import { expect, it } from 'vitest';
import { createWorld } from '../../support/world.ts';

it.each([
  ['linux', { LANG: 'pt_BR.UTF-8' }, 'Nenhuma sessão'],
  ['linux', { LANG: 'pt_BR.UTF-8', LC_ALL: 'zh_CN.UTF-8' }, '没有会话'],
  ['linux', { LANG: 'de_DE.UTF-8' }, 'No sessions'],
  ['linux', { LANG: 'zh_CN.UTF-8', BAR_LANGUAGE: 'en' }, 'No sessions'],
  ['darwin', { LANG: undefined }, '没有会话'],
])('on %s with %o the board says %s', async (platform, env, words) => {
  const world = createWorld({ platform, env });
  world.programs.defaults = () => '(\n    "zh-Hans-CN",\n    en\n)';

  expect((await world.cli('status')).out).toContain(words);
});
