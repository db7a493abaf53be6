import { hashedKey } from '../../core/base/hashed-key.ts';
import { clip, oneLine } from '../../core/base/text.ts';

const LONGEST_KEY = 300;
const START_COLUMNS = 80;

/**
 * The key that matches a request to its answer, for agents that give a call no id. A long call keeps its
 * start, which names the tool, and is told from others by a hash of the whole.
 */
export function callKey(call: string): string {
  const line = oneLine(call);
  return line.length > LONGEST_KEY ? hashedKey(clip(line, START_COLUMNS), call) : line;
}

/**
 * Tells calls of one tool on one target apart by their arguments. An agent's hooks and its transcript may differ in
 * the arguments' order and in white space.
 */
export function argumentsKey(input: Record<string, unknown>): string {
  const sorted = Object.entries(input).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return hashedKey('', JSON.stringify(sorted).replace(/\\[nrt]|\s/g, ''));
}
