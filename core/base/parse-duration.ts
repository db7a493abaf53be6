import { milliseconds } from 'date-fns/milliseconds';

const LONGEST_MS = milliseconds({ days: 30 });

/**
 * Parses "90s", "1h30m" or a bare number of `bareUnit` into milliseconds. Returns undefined if the text is
 * malformed or means more than 30 days.
 */
export function parseDuration(text: string, bareUnit: 'm' | 's'): number | undefined {
  const time = text.toLowerCase().replace(/^[\d.]+$/, `$&${bareUnit}`);
  const parts =
    /^(?:([\d.]+)d)? ?(?:([\d.]+)h)? ?(?:([\d.]+)m(?:in)?)? ?(?:([\d.]+)s)?$/.exec(time)?.slice(1) ?? [];
  const [days, hours, minutes, seconds] = parts.map((part) => Number(part ?? 0));
  const duration = milliseconds({ days, hours, minutes, seconds });
  const isNumber = parts.some(Boolean) && ![days, hours, minutes, seconds].some(Number.isNaN);
  return isNumber && duration <= LONGEST_MS ? duration : undefined;
}
