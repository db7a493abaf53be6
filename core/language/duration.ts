import { millisecondsToHours } from 'date-fns/millisecondsToHours';
import { millisecondsToMinutes } from 'date-fns/millisecondsToMinutes';
import { millisecondsToSeconds } from 'date-fns/millisecondsToSeconds';
import { type Translate, translator } from './languages.ts';

/** Formats a duration as "40s", "12m", "3h 5m" or "2d". */
export function shortDuration(milliseconds: number, say: Translate = translator('en')): string {
  const hours = millisecondsToHours(milliseconds);
  const minutes = millisecondsToMinutes(milliseconds);
  if (hours >= 48) return say('days', Math.floor(hours / 24));
  if (hours >= 10 || (hours >= 1 && minutes % 60 === 0)) return say('hours', hours);
  if (hours >= 1) return `${say('hours', hours)} ${say('minutes', minutes % 60)}`;
  return minutes >= 1
    ? say('minutes', minutes)
    : say('seconds', Math.max(0, millisecondsToSeconds(milliseconds)));
}

/** A translator with which `shortDuration` gives "<1m" in place of any number of seconds. */
export function withoutSeconds(say: Translate): Translate {
  return (word, ...values) => (word === 'seconds' ? say('underAMinute') : say(word, ...values));
}
