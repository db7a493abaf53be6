// The connections to other programs, for a process that stays running. Each is held for as long as the board is
// read from it, so that the program can report a change, and need not be asked again and again.
import type { Connection, Sources } from '../core/system/sources.ts';

/** The pause after a failure, which doubles with each one, since a program that hangs holds up a read. */
const RETRY_MS = { first: 500, longest: 30_000 };

interface Held {
  opening?: Promise<Connection>;
  /** Set during the pause after a failure. */
  retry?: NodeJS.Timeout;
  failures: number;
  isUsed: boolean;
}

interface HeldConnections {
  ask: Sources['askProgram'];
  /** Closes the connections that nothing has used since the last call. */
  releaseUnused: () => void;
  close: () => void;
}

function hangUp(held: Held): void {
  clearTimeout(held.retry);
  held.opening?.then((connection) => connection.close()).catch(() => undefined);
  held.opening = undefined;
}

/** `onChange` is called when a program reports a change, or is worth trying again. */
export function openHeldConnections(onChange: () => void): HeldConnections {
  const connections = new Map<string, Held>();

  function pause(held: Held): void {
    hangUp(held);
    const pauseMs = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** held.failures++);
    held.retry = setTimeout(() => {
      held.retry = undefined;
      onChange();
    }, pauseMs).unref();
  }

  function release(address: string, held: Held): void {
    hangUp(held);
    connections.delete(address);
  }

  return {
    async ask(address, connect, ask) {
      const held = connections.get(address) ?? { failures: 0, isUsed: true };
      connections.set(address, held);
      held.isUsed = true;
      if (held.retry) return undefined;
      try {
        held.opening ??= connect(onChange);
        const reply = await ask(await (held.opening as ReturnType<typeof connect>));
        held.failures = 0;
        return reply;
      } catch {
        pause(held);
        return undefined;
      }
    },
    releaseUnused() {
      for (const [address, held] of connections) {
        if (!held.isUsed) release(address, held);
        held.isUsed = false;
      }
    },
    close() {
      for (const [address, held] of connections) release(address, held);
    },
  };
}
