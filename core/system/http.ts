// The one HTTP client. It uses node:http, because `fetch` would add a quarter to the memory of `serve`.
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { findExcess, type JsonLimits } from '../base/json-limits.ts';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  /** A Uint8Array is sent as it is, and any other body as JSON. */
  body?: object;
  timeoutMs: number;
  /** The most that a reply in JSON may hold. */
  limits?: JsonLimits;
}

export interface HttpReply {
  status: number;
  /** Where a redirect points. */
  location?: string;
  /** The Retry-After header: seconds, or a date. */
  retryAfter?: string;
  text: string;
}

const LONGEST_REPLY = 16 * 1024 * 1024;
/** These leave room for the longest real answer: a GitHub release with all of its 1,000 possible files. */
const REPLY_LIMITS: JsonLimits = { depth: 16, entries: 1000, values: 50_000 };
const API_TIMEOUT_MS = 10_000;
const MOST_REDIRECTS = 5;
/** GitHub refuses a request that names no user agent, and this client does not decompress. */
const API_HEADERS = { 'User-Agent': 'claudebar', Accept: '*/*', 'Accept-Encoding': 'identity' };

/** Joins an address from the settings, which may end in slashes, and a route that begins with one. */
export function urlAt(base: string, route: string): string {
  return base.replace(/(?<!\/)\/+$/, '') + route;
}

/**
 * Rejects only if no complete reply within the limits arrives, whatever its status. The message reveals
 * nothing of the request.
 */
export async function request(
  url: string,
  { method, headers, body, timeoutMs, limits = REPLY_LIMITS }: HttpRequest,
): Promise<HttpReply> {
  const isBytes = body instanceof Uint8Array;
  const payload = isBytes ? body : Buffer.from(body ? JSON.stringify(body) : '');
  const signal = AbortSignal.timeout(timeoutMs);
  const outgoing = (url.startsWith('https:') ? https : http).request(url, {
    method,
    signal,
    // No keep-alive: such a connection would outlive an unplugged cable, and the BUSY Bar accepts only a few.
    agent: false,
    headers: {
      ...headers,
      ...(body && { 'Content-Type': isBytes ? 'application/octet-stream' : 'application/json' }),
      ...(method !== 'GET' && { 'Content-Length': payload.length }),
    },
  });
  // A server that refuses early can close the connection while the body is still being written.
  outgoing.on('error', () => undefined);
  try {
    const [reply] = (await once(outgoing.end(payload), 'response')) as [IncomingMessage];
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of reply as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > LONGEST_REPLY) throw new Error('the answer is too long');
    }
    const text = new TextDecoder().decode(Buffer.concat(chunks));
    const excess = findExcess(text, limits);
    if (excess) throw new Error(`the answer has ${excess}`);
    const { location, 'retry-after': retryAfter } = reply.headers;
    return { status: reply.statusCode ?? 0, location, retryAfter, text };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(signal.aborted ? `no answer within ${timeoutMs / 1000} s` : (code ?? message), {
      cause: error,
    });
  }
}

/**
 * Asks a public API, and returns its final reply. It follows redirects, which is how GitHub answers for a
 * renamed repository. `credentials` are headers that are sent only to the first URL's origin.
 */
export async function askApi(url: string, credentials: Record<string, string> = {}): Promise<HttpReply> {
  const first = new URL(url);
  let target = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const headers = { ...API_HEADERS, ...(target.origin === first.origin && credentials) };
    const reply = await request(target.href, { method: 'GET', headers, timeoutMs: API_TIMEOUT_MS });
    if (reply.status < 300 || reply.status >= 400 || !reply.location) return reply;
    target = new URL(reply.location, target);
  }
  throw new Error('too many redirects');
}

/** Like `askApi`, but parses the answer, and throws unless the status is one of success. */
export async function getJson(url: string, credentials?: Record<string, string>): Promise<unknown> {
  const { status, text } = await askApi(url, credentials);
  if (status >= 300) throw new Error(`HTTP ${status}`);
  return JSON.parse(text);
}
