// Sessions for the tests of naming and completion. Scripts' rows stand in for agents: any id and title is easy.
import { repository } from '../../support/files.ts';
import { hostWorld, relayOf } from '../../support/sandbox.ts';
import { createWorld } from '../../support/world.ts';

export async function addSession(
  world,
  id,
  { project = 'shop', branch = 'main', title = '', name = '' } = {},
) {
  const cwd = repository(`${world.home}/${branch.replaceAll('/', '-')}/${project}`, branch);
  await world.cli('report', 'working', `--session=${id}`, '--cwd', cwd, `--title=${title}`);
  const { key } = (await world.sessions('--all')).find((row) => row.id === id && row.origin === 'host');
  if (name) await world.cli('rename', '--session', '--', key, name);
  return key;
}

export async function addGuest(host, id, fields = {}) {
  const guest = createWorld();
  await addSession(guest, id, { project: 'elsewhere', branch: 'trunk', ...fields });
  await relayOf(guest, host)();
  return (await host.sessions()).find(({ origin }) => origin !== 'host').key;
}

/** Three sessions in one checkout, one in another branch of it, and two in other projects. */
export async function createDesk() {
  const world = hostWorld();
  const keys = {
    login: await addSession(world, 'a1f0-one', { title: 'Fix the login form' }),
    tests: await addSession(world, 'a1f7-two', { title: 'Fix flaky tests' }),
    named: await addSession(world, 'b200-three', { title: 'Update dependencies', name: 'Night Shift' }),
    coupons: await addSession(world, 'c300-four', { branch: 'feat/coupons', title: '修复登录页面' }),
    api: await addSession(world, 'd400-five', { project: 'shop-api', title: 'Café menu, issue 15' }),
    docs: await addSession(world, 'e500-six', { project: 'docs', branch: 'gh-pages' }),
  };
  return { world, keys };
}

/** The key of the session that the words name, or else the exit code. */
export async function resolve(world, ...words) {
  const { code, out } = await world.cli('show', '--json', '--', ...words);
  return code === 0 ? JSON.parse(out).key : code;
}
