// Looks up the whole of a request in an agent's own log. A log's summary does not hold it, since summaries are
// cached on disk, where a request's text must not outlast the request.
import { hashedKey } from '../../../core/base/hashed-key.ts';
import type { Request, RequestContent } from '../../../core/model/request.ts';
import type { Cache } from '../../../core/system/cache.ts';
import { readLines } from '../../../core/system/line-reader.ts';

/** A blocked agent writes little after its call, so the call is near the log's end. */
const SEARCHED_BYTES = 1024 * 1024;

/** `describe` is given the lines that name the call, the newest first, until it finds the request in one. */
export function findRequestInLog(
  file: string | null,
  callId: string,
  cache: Cache,
  describe: (line: string) => RequestContent | undefined,
): Request | undefined {
  if (!file) return undefined;
  const id = hashedKey('call', `${file} ${callId}`);
  const table = cache.memoryTable<Request | null>('logged requests');
  const cached = table.get(id);
  if (cached !== undefined) return cached ?? undefined;

  const content = readRecentLines(file, cache)
    .filter((line) => line.includes(callId))
    .reduceRight<RequestContent | undefined>((found, line) => found ?? describe(line), undefined);
  const request = content && { id, ...content };
  table.set(id, request ?? null);
  return request;
}

function readRecentLines(file: string, cache: Cache): string[] {
  try {
    return readLines(file, 0, cache.sources.statOf(file)?.size ?? 0, SEARCHED_BYTES).lines;
  } catch {
    // The row still has the request's one line.
    return [];
  }
}
