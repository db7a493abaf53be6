// The record of every answer that was given from the board, whatever became of it.
import { truncateSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import type { AnswerSurface, AnswerVerb } from '../model/answer.ts';
import { parseJson } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { appendToLog, readLogLines } from './rotated-log.ts';

const ROTATE_AT_BYTES = 256 * 1024;

export interface LoggedAnswer {
  time: string;
  surface: AnswerSurface;
  request: string;
  /** These two are null if the session was gone when the answer came, and `asked` if the request was. */
  agent: string | null;
  folder: string | null;
  asked: string | null;
  answer: AnswerVerb;
  /** The reason, the choices, or what `always` sets. */
  said: string | null;
}

const lineSchema = lazy(() => z.object({ request: z.string(), outcome: z.string() }));

/**
 * Logs an answer before it is sent, so that a kill cannot lose it. The returned function puts the outcome into
 * that line. The caller must hold the lock for answers until then.
 */
export function logAnswer({ answerLog: file }: Paths, entry: LoggedAnswer): (outcome: string) => void {
  const start = appendToLog(file, { ...entry, outcome: 'unknown' }, ROTATE_AT_BYTES);
  return (outcome) => {
    truncateSync(file, start);
    appendToLog(file, { ...entry, outcome }, Infinity);
  };
}

/** The outcomes of the earlier answers to a request. */
export function readOutcomes(paths: Paths, id: string): string[] {
  return readLogLines(paths.answerLog)
    .filter((line) => line.includes(id))
    .flatMap((line) => parseJson(line, lineSchema()) ?? [])
    .flatMap(({ request, outcome }) => (request === id ? outcome : []));
}
