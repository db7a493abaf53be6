// The sentence that says why a session cannot be resumed.
import { oneLine } from '../../core/base/text.ts';
import type { Session } from '../../core/model/session.ts';

export const OPEN_ALREADY = 'it is open already';
export const OPENING = 'it is open already, or was resumed in the last 30 seconds';

export function refusalFor({ name, alias, project, key }: Session, cause: string): string {
  return oneLine(`${name ?? alias ?? project} (${key}) cannot be resumed: ${cause}.`);
}
