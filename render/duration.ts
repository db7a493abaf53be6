import { millisecondsToHours } from 'date-fns/millisecondsToHours';
import { millisecondsToMinutes } from 'date-fns/millisecondsToMinutes';
import { millisecondsToSeconds } from 'date-fns/millisecondsToSeconds';

/** "40s", "12m", "3h 5m", "2d". */
export function shortDuration(milliseconds: number): string {
  const hours = millisecondsToHours(milliseconds);
  const minutes = millisecondsToMinutes(milliseconds);
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  if (hours >= 1) return hours >= 10 || minutes % 60 === 0 ? `${hours}h` : `${hours}h ${minutes % 60}m`;
  return minutes >= 1 ? `${minutes}m` : `${Math.max(0, millisecondsToSeconds(milliseconds))}s`;
}
