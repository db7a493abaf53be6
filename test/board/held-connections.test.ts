import { expect, it, onTestFinished, vi } from 'vitest';
import { openHeldConnections } from '../../board/held-connections.ts';

it('leaves a failing program alone for ever longer, and has the board read when each pause ends', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = Date.now();
  const wakes = [];
  const connections = openHeldConnections(() => wakes.push(Date.now() - start));
  const connect = vi.fn(() => Promise.reject(new Error('refused')));

  while (Date.now() - start < 4000) {
    await connections.ask('address', connect, async () => 'reply');
    vi.advanceTimersByTime(100);
  }

  expect(wakes).toEqual([500, 1500, 3500]);
  expect(connect).toHaveBeenCalledTimes(4);
});
