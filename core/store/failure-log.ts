// Hooks and menu clicks have nowhere to show an error, so they log it here for `doctor`.
import * as z from 'zod/mini';
import { messageOf } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';
import { bestEffort, parseJson, readText } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { appendToLog, readLogLines } from './rotated-log.ts';

const ROTATE_AT_BYTES = 16 * 1024;
const lineSchema = lazy(() =>
  z.object({ version: z.literal(1), at: z.number(), source: z.string(), message: z.string() }),
);

export type LoggedFailure = z.infer<ReturnType<typeof lineSchema>>;

export function logFailure(paths: Paths, source: string, error: unknown, at: number): void {
  bestEffort(() => {
    const entry = { at, source: excerpt(source), message: excerpt(messageOf(error)) ?? '' };
    appendToLog(paths.failureLog, entry, ROTATE_AT_BYTES);
  });
}

export function readFailures(paths: Paths): LoggedFailure[] {
  return [...readLogLines(paths.failureLog), ...(readText(paths.launchFailure)?.split('\n') ?? [])]
    .flatMap((line) => parseJson(line, lineSchema()) ?? [])
    .sort((a, b) => a.at - b.at);
}
