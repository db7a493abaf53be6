import type { System } from './system.ts';

/** Calls `look` until it returns something, or the time is up. */
export async function pollFor<T>(
  look: () => T | undefined | Promise<T | undefined>,
  limitMs: number,
  { ticks, sleep }: System,
  everyMs = 25,
): Promise<T | undefined> {
  const deadline = ticks() + limitMs;
  for (;;) {
    const found = await look();
    if (found !== undefined || ticks() >= deadline) return found;
    await sleep(everyMs);
  }
}
