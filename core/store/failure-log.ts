// Hooks and menu clicks have nowhere to show an error, so they log it here for `doctor`.
import { appendFileSync, mkdirSync, renameSync } from 'node:fs';
import * as z from 'zod/mini';
import { messageOf } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';
import { bestEffort, parseJson, readText, statOf } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const ROTATE_AT_BYTES = 16 * 1024;
const lineSchema = lazy(() =>
  z.object({ version: z.literal(1), at: z.number(), source: z.string(), message: z.string() }),
);

export type LoggedFailure = z.infer<ReturnType<typeof lineSchema>>;

export function logFailure(paths: Paths, source: string, error: unknown, at: number): void {
  bestEffort(() => {
    mkdirSync(paths.home, { recursive: true, mode: 0o700 });
    const size = statOf(paths.failureLog)?.size ?? 0;
    if (size > ROTATE_AT_BYTES) renameSync(paths.failureLog, `${paths.failureLog}.old`);
    const line = { version: 1, at, source: excerpt(source), message: excerpt(messageOf(error)) ?? '' };
    appendFileSync(paths.failureLog, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  });
}

export function readFailures(paths: Paths): LoggedFailure[] {
  return [`${paths.failureLog}.old`, paths.failureLog, paths.launchFailure]
    .flatMap((file) => readText(file)?.split('\n') ?? [])
    .flatMap((line) => parseJson(line, lineSchema()) ?? [])
    .sort((a, b) => a.at - b.at);
}
