/** A short, stable key for any text, which is safe as a file name or a click parameter. */
export function hashedKey(prefix: string, text: string): string {
  // Two simple multiplicative hashes, because loading node:crypto would take a sixth of a hook's time budget.
  let high = 0x811c9dc5;
  let low = text.length;
  for (let index = 0; index < text.length; index++) {
    high = Math.imul(high ^ text.charCodeAt(index), 0x01000193);
    low = Math.imul((low + text.charCodeAt(index)) ^ (high >>> 15), 0x9e3779b1);
  }
  const digits = (hash: number): string => (hash >>> 2).toString(32).padStart(6, '0');
  return `${prefix}-${digits(high)}${digits(low)}`;
}
