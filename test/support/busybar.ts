import { expect } from 'vitest';
import { barFor, configure, eventually, previewOf, startServe } from './serving.ts';
import { refuseInQuickSet } from './slow.ts';
import { createWorld } from './world.ts';

export const KEY = '1234567890';

/** A world that is configured for a fake BUSY Bar on Wi-Fi. `start` runs `serve`, which paints it. */
export async function worldWithBusyBar({ settings = {}, ...options } = {}, world = createWorld()) {
  refuseInQuickSet('a painted BUSY Bar');
  const bar = await barFor(world, { key: KEY, ...options });
  const connection = { BUSYBAR_TRANSPORT: 'wifi', BUSYBAR_DEVICE: bar.address, BUSYBAR_TOKEN: KEY };
  const set = (more) => configure(world, { ...connection, ...more });
  set(settings);
  const showsPreview = () =>
    eventually(async () => expect(bar.canvas.picture('front')).toEqual(await previewOf(world)));
  const plays = (section) => eventually(() => expect(bar.playing()).toBe(section));
  const named = (name) => world.claude({ cwd: `${world.home}/${name}` });
  return { world, bar, set, named, showsPreview, plays, start: () => startServe(world) };
}
