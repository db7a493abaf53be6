// Measures how far apart two names are spelt.

/** How many letters must be added, removed or replaced to turn one text into the other. */
function editDistance(from: string, to: string): number {
  // The distance from the letters read so far to each start of `to`, beginning with the empty one.
  let distances = Array.from({ length: to.length + 1 }, (_, length) => length);
  for (const letter of from) {
    const next: number[] = [];
    for (const [length, distance] of distances.entries()) {
      const removed = distance + 1;
      const added = (next[length - 1] ?? Infinity) + 1;
      const replaced = (distances[length - 1] ?? Infinity) + (letter === to[length - 1] ? 0 : 1);
      next.push(Math.min(removed, added, replaced));
    }
    distances = next;
  }
  return distances[to.length] ?? 0;
}

/** The name that the fewest edits lead to, and the first of them in a tie. */
export function closestSpelling(given: string, names: string[], mostEdits = Infinity): string | undefined {
  const measured = names.map((name) => ({ name, edits: editDistance(given, name) }));
  const close = measured.filter(({ edits }) => edits <= mostEdits);
  return close.sort((one, other) => one.edits - other.edits)[0]?.name;
}
