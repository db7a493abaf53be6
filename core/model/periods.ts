// Arithmetic on periods of time.

export interface Period {
  from: number;
  to: number;
}

/** The part of a period that lies within the limits, if there is one. */
export function within(period: Period, limits: Period): Period[] {
  const from = Math.max(period.from, limits.from);
  const to = Math.min(period.to, limits.to);
  return from < to ? [{ from, to }] : [];
}

/** The periods in order, with those that overlap joined into one. */
export function merged(periods: Period[]): Period[] {
  const joined: Period[] = [];
  for (const { from, to } of periods.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined;
}

/** The parts of a period that lie in none of the `holes`, which are in order and do not overlap. */
export function without(period: Period, holes: Period[]): Period[] {
  const inside = holes.flatMap((hole) => within(hole, period));
  const starts = [period.from, ...inside.map(({ to }) => to)];
  return starts.flatMap((from, index) => within({ from, to: inside[index]?.from ?? period.to }, period));
}
