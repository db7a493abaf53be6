import type { System } from './system.ts';

/** Calls `look` until it finds something other than undefined or false, or the time is up. */
export async function pollFor<T>(
  look: () => T | false | undefined | Promise<T | false | undefined>,
  limitMs: number,
  { ticks, sleep }: System,
  everyMs = 25,
): Promise<T | undefined> {
  const deadline = ticks() + limitMs;
  for (;;) {
    const found = await look();
    if (found !== undefined && found !== false) return found;
    if (ticks() >= deadline) return undefined;
    await sleep(everyMs);
  }
}
