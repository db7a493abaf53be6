// How long a project's turns usually take and pause. The files hold only numbers, and are safe to delete.
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { bestEffort, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    turns: z.array(z.object({ startedAt: z.number(), length: z.number(), pause: z.number() })),
  }),
);

export type Turn = z.infer<ReturnType<typeof fileSchema>>['turns'][number];
export type TurnStats = Pick<Turn, 'length' | 'pause'>;

const MOST_KEPT = 40;
const FEWEST_TURNS_NEEDED = 8;
/** "Usual" is the 75th percentile. The median would be too low, since many turns are only a quick answer. */
const USUAL_QUANTILE = 0.75;

function fileOf(paths: Paths, project: string): string {
  return `${paths.turnStats}/${hashedKey('project', project)}.json`;
}

/**
 * A turn is identified by its start and recorded only at its first end, since any later work on it follows an
 * idle gap.
 */
export function recordTurn(paths: Paths, project: string, turn: Turn): void {
  const others = readJsonCached(fileOf(paths, project), fileSchema)?.turns ?? [];
  if (others.some(({ startedAt }) => startedAt === turn.startedAt)) return;
  const turns = [...others, turn].sort((a, b) => a.startedAt - b.startedAt).slice(-MOST_KEPT);
  bestEffort(() => writeAtomically(fileOf(paths, project), JSON.stringify({ version: 1, turns })));
}

export function readTurnStats(paths: Paths, project: string, cache: Cache): TurnStats | undefined {
  const turns = readJsonCached(fileOf(paths, project), fileSchema, cache)?.turns ?? [];
  const usual = (figure: keyof TurnStats): number =>
    turns.map((turn) => turn[figure]).sort((a, b) => a - b)[Math.floor(turns.length * USUAL_QUANTILE)] ?? 0;
  return turns.length >= FEWEST_TURNS_NEEDED ? { length: usual('length'), pause: usual('pause') } : undefined;
}
