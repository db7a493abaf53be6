import { expect, it } from 'vitest';
import { VERSION } from '../../../core/system/installed-release.ts';
import { read, write } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

const INSTALL = ['install', '--no-deps'];

/** A home whose launcher has this comment in place of the one that names its release. */
async function installedWith(comment) {
  const world = createWorld();
  expect((await world.cli(...INSTALL)).out).not.toContain('replaces');
  write(world.paths.launcher, read(world.paths.launcher).replace(/^# Release .*/m, comment));
  return world;
}

it('says which release replaces which', async () => {
  const world = await installedWith('');

  expect((await world.cli(...INSTALL, '--dry-run')).out).toContain(
    `claudebar ${VERSION} would replace 0.1.0.`,
  );
  expect(await world.cli(...INSTALL)).toMatchObject({
    out: expect.stringContaining(`claudebar ${VERSION} replaces 0.1.0.`),
    err: '',
  });
  expect((await world.cli(...INSTALL)).out).not.toContain('replaces');
});

it('warns a script before it goes back to an older release, and goes on', async () => {
  const world = await installedWith('# Release 10.0.0, build 1');

  const { code, err } = await world.cli(...INSTALL);

  expect([code, err]).toEqual([
    0,
    `Warning: this is claudebar ${VERSION}, which is older than the installed 10.0.0.\n`,
  ]);
  expect(read(world.paths.launcher)).toContain(`# Release ${VERSION}`);
});

it('asks a person first, and changes nothing after a no', async () => {
  const world = await installedWith('# Release 10.0.0, build 1');
  world.isAttended = true;

  const { code } = await world.cli(...INSTALL);

  expect([code, world.questions]).toEqual([1, [`Go back to ${VERSION}?`]]);
  expect(read(world.paths.launcher)).toContain('# Release 10.0.0');
});
