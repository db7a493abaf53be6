// The middleware that every request passes before its route: access control, rate limit and body limits.
import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { every } from 'hono/combine';
import { messageOf } from '../../core/base/errors.ts';
import { findExcess, type JsonLimits, RECORD_LIMITS } from '../../core/base/json-limits.ts';
import {
  type Caller,
  type CallerRole,
  callerRoleOf,
  isOwnOrigin,
  openRateLimit,
  RATE_LIMIT,
} from './access.ts';
import { isOpeningPage, outdatedLinkPage } from './outdated-link.ts';

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: { role: CallerRole; caller: Caller };
}

const LARGEST_BODY_MB = 1;
/** The limit for /state is higher, since a hook's payload holds whole files and tool results. */
const LARGEST_HOOK_MB = 16;
/** Only two fields of a hook's payload are validated, so its lists can be long, as a large patch is. */
const HOOK_LIMITS: JsonLimits = { depth: 200, entries: 250_000, values: 250_000 };
const VIEWER_ROUTES = ['/', '/events', '/full-text', '/history'];

/** As in protocol v1, a body that is not a JSON object counts as an empty one. */
export async function bodyOf({ req }: Context<HttpEnv>): Promise<object> {
  const body: unknown = await req.json().catch(() => undefined);
  return typeof body === 'object' && body && !Array.isArray(body) ? body : {};
}

/** Whether a request comes from the page, in a browser on this computer. */
export function isFromOwnPage(context: Context<HttpEnv>): boolean {
  return context.get('role') === 'local' && isOwnOrigin(context.get('caller'));
}

function limitOf(megabytes: number, limits: JsonLimits): MiddlewareHandler {
  const error = `The body is larger than the limit of ${megabytes} MB.`;
  return every(
    bodyLimit({ maxSize: megabytes * 1024 * 1024, onError: (context) => context.json({ error }, 413) }),
    async (context, next) => {
      const excess = findExcess(await context.req.text(), limits);
      return excess ? context.json({ error: `The body has ${excess}.` }, 413) : next();
    },
  );
}

export function guard(app: Hono<HttpEnv>, token: string, ticks: () => number): void {
  const isWithinRate = openRateLimit(ticks);
  app.use(async (context, next) => {
    const { req, env } = context;
    const address = env.incoming.socket.remoteAddress?.replace(/^::ffff:/, '') ?? '';
    const caller: Caller = { address, header: (name) => req.header(name), viewerKey: req.query('key') };
    const role = callerRoleOf(caller, token);
    context.header('Cache-Control', 'no-store');
    context.header('X-Content-Type-Options', 'nosniff');
    context.header('Cross-Origin-Resource-Policy', 'same-origin');
    // Refused requests have a rate limit of their own, or a web page could use up that of local programs.
    if (!isWithinRate(`${address} ${typeof role}`))
      return context.json({ error: `Too many requests; the limit is ${RATE_LIMIT}.` }, 429, {
        'Retry-After': '1',
      });
    if (typeof role === 'object')
      return role.status === 401 && isOpeningPage(context)
        ? outdatedLinkPage(context)
        : context.json({ error: role.error }, role.status);
    if (role === 'viewer' && !(req.method === 'GET' && VIEWER_ROUTES.includes(req.path)))
      return context.json({ error: 'That key only shows the board.' }, 403);
    context.set('role', role);
    context.set('caller', caller);
    return next();
  });
  const usualLimit = limitOf(LARGEST_BODY_MB, RECORD_LIMITS);
  const hookLimit = limitOf(LARGEST_HOOK_MB, HOOK_LIMITS);
  app.on(['POST', 'PUT'], '*', (context, next) =>
    (context.req.path === '/state' ? hookLimit : usualLimit)(context, next),
  );
  app.notFound((context) => context.json({}, 404));
  app.onError((error, context) => context.json({ error: messageOf(error) }, 500));
}
