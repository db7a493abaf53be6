// Hands a reply to the one hook that waits for it. The hook takes the reply by deleting its file, and the sender
// withdraws it in the same way, so exactly one of the two succeeds.
import { existsSync, unlinkSync } from 'node:fs';
import { readText, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { pollFor } from '../system/poll.ts';
import type { System } from '../system/system.ts';
import { requestFile } from './requests.ts';

/** The hook is woken by the file, and also looks once a second. */
const TAKEN_WITHIN_MS = 3000;

function claim(file: string): boolean {
  try {
    unlinkSync(file);
    return true;
  } catch {
    return false;
  }
}

/** Returns whether the hook took the reply. If it did not, it never will. */
export async function handOverReply(id: string, reply: object, system: System): Promise<boolean> {
  const file = requestFile(system.paths, id, 'reply');
  const waiter = requestFile(system.paths, id, 'waiter');
  writeAtomically(file, JSON.stringify(reply));
  await pollFor(() => !existsSync(file) || !existsSync(waiter), TAKEN_WITHIN_MS, system);
  return !claim(file);
}

export function takeReply(paths: Paths, id: string): string | undefined {
  const file = requestFile(paths, id, 'reply');
  // A waiting hook looks every second, and reading a missing file costs an exception.
  const reply = existsSync(file) ? readText(file) : undefined;
  return reply !== undefined && claim(file) ? reply : undefined;
}
