import fs from 'node:fs';
import { readBoard } from '../../board/read.ts';
import { refresh } from '../../plugin/refresh.ts';
import { createDesktop } from './desktop.ts';
import { HOUR } from './world.ts';

export const TYPED_NAME = 'Big launch';
const START = Date.now();

/** A session of each kind that some action applies to. Its id says which kind, and is also its project. */
export async function busyDesktop() {
  const desktop = createDesktop();
  const { world } = desktop;
  world.now = START;
  // The answer to a dialog that asks for text.
  world.programs.osascript = ([, script]) => (script.includes('display dialog') ? TYPED_NAME : 'selected');
  const open = (id) => {
    fs.mkdirSync(`${world.home}/${id}`);
    return desktop.session({ TERM_PROGRAM: 'Apple_Terminal' }, { id, cwd: `${world.home}/${id}`, tty: id });
  };
  open('blocked').ask();
  open('failed').fail();
  open('failed-too').fail();
  open('finished').finish();
  open('seen').hook('Interrupt').register('idle');
  const sessions = { working: open('working') };
  open('snoozed');
  open('dismissed');
  await world.cli('snooze', 'snoozed', '2h');
  await world.cli('dismiss', 'dismissed');

  const context = async () => ({ loaded: await refresh('command', world.system()), system: world.system() });
  const { all } = (await context()).loaded;
  const keyOf = (id) => all.find((session) => session.id === id).key;

  /** What the user has done to each session, by its id. */
  async function marks() {
    const sessions = (await readBoard(world.system())).all;
    return sessions.flatMap(({ id, state, unseen, seenAt, snoozed, snoozeEnd, alias, name, hidden }) =>
      [
        state === 'error' && 'failed',
        unseen && 'unread',
        seenAt && 'visited',
        snoozed && `snoozed for ${(snoozeEnd - world.now) / HOUR}h`,
        alias && `named ${alias}`,
        name && `session named ${name}`,
        hidden,
      ].flatMap((mark) => (mark ? [`${id}: ${mark}`] : [])),
    );
  }

  const before = await marks();
  /** The marks that were added (+) and removed (-) since the desktop was set up. */
  async function changes() {
    const after = await marks();
    return [
      ...after.filter((mark) => !before.includes(mark)).map((mark) => `+ ${mark}`),
      ...before.filter((mark) => !after.includes(mark)).map((mark) => `- ${mark}`),
    ].sort();
  }
  return { world, sessions, context, keyOf, changes };
}
