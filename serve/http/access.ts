// Authentication and rate limiting for the HTTP requests that `serve` receives.
import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { TOKEN_HEADER } from '../../bridge/hub/protocol-v1.ts';

/**
 * `local`: a program or page on this machine. `member`: a caller that has the hub's token. `viewer`: a caller
 * that has the viewer key, and may only see the page.
 */
export type CallerRole = 'local' | 'member' | 'viewer';

export interface Caller {
  address: string;
  header: (name: string) => string | undefined;
  /** The `key` parameter of the request's URL, if there is one. */
  viewerKey: string | undefined;
}

export interface Refusal {
  status: 401 | 403;
  error: string;
}

const BURST = 2000;
const REQUESTS_PER_SECOND = 200;
const MOST_COUNTED_ADDRESSES = 4096;
export const RATE_LIMIT = `${REQUESTS_PER_SECOND} requests a second, after a burst of ${BURST}`;

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** The key for view-only links. It ends up in a phone's browser history, so it must not reveal the token. */
export function viewerKeyFor(token: string): string {
  return createHmac('sha256', token).update('viewer').digest('base64url').slice(0, 22);
}

export function isSecret(given: string | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(secret));
}

export function isOwnOrigin({ header }: Caller): boolean {
  return ['http', 'https'].some((scheme) => header('Origin') === `${scheme}://${header('Host')}`);
}

/** Detects cross-site requests. Another site may link to the page, but may not make requests of its own. */
function isFromAnotherSite(caller: Caller): boolean {
  const { header } = caller;
  if (header('Origin') !== undefined) return !isOwnOrigin(caller);
  return /-site$/.test(header('Sec-Fetch-Site') ?? '') && header('Sec-Fetch-Dest') !== 'document';
}

export function callerRoleOf(caller: Caller, token: string): CallerRole | Refusal {
  const { address, header, viewerKey } = caller;
  if (isFromAnotherSite(caller)) return { status: 403, error: 'Requests from other web pages are refused.' };
  // A loopback address alone does not make a caller local: a web page can point its own domain at 127.0.0.1
  // (DNS rebinding), and a proxy on this machine forwards requests from other computers.
  const isForLoopback = isLoopback(header('Host')?.replace(/:\d+$/, '') ?? '');
  const isProxied = (header('X-Forwarded-For') ?? header('Forwarded')) !== undefined;
  const given = header(TOKEN_HEADER) ?? header('Authorization')?.replace(/^Bearer /i, '');
  if (isLoopback(address) && isForLoopback && !isProxied) return 'local';
  if (token && isSecret(given, token)) return 'member';
  if (token && isSecret(viewerKey, viewerKeyFor(token))) return 'viewer';
  return isLoopback(address) && !isProxied && given === undefined
    ? { status: 403, error: 'That Host is not this computer; use 127.0.0.1.' }
    : {
        status: 401,
        error: `The token is missing or wrong; send the hub's BUSYBAR_HUB_TOKEN as ${TOKEN_HEADER}.`,
      };
}

/**
 * A token bucket per caller. The returned function counts a request, and says whether it is within the limit.
 */
export function openRateLimit(ticks: () => number): (caller: string) => boolean {
  const buckets = new Map<string, { left: number; at: number }>();
  return (caller) => {
    const at = ticks();
    const earlier = buckets.get(caller) ?? { left: BURST, at };
    const left = Math.min(BURST, earlier.left + ((at - earlier.at) / 1000) * REQUESTS_PER_SECOND);
    if (buckets.size >= MOST_COUNTED_ADDRESSES) buckets.clear();
    buckets.set(caller, { left: left >= 1 ? left - 1 : left, at });
    return left >= 1;
  };
}
