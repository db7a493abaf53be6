// A session under a shared daemon has the variables and the parents of whichever terminal started the daemon.
// Its own terminal is the one in which the agent's client runs in the session's folder.
import { cwdOf, processesInTerminals } from './place.ts';
import type { Plan } from './plan.ts';

export function* clientsIn(cwd: string, program: string, platform: string): Plan<number[]> {
  const clients = yield* processesInTerminals(
    new RegExp(`^(\\S*node )?(\\S*/)?${program}(\\.js)?( (?!app-server|exec)|$)`),
  );
  // One terminal can hold a wrapper and the client itself.
  const byTty = new Map(clients.map(({ pid, tty }) => [tty, pid]));
  const matching: number[] = [];
  for (const pid of byTty.values()) if ((yield* cwdOf(pid, platform)) === cwd) matching.push(pid);
  return matching;
}
