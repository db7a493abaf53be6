// What Codex's daemon says about one thread.
import * as z from 'zod/mini';
import { readThreadStatus } from '../thread-status.ts';
import type { DaemonVisit } from './daemon.ts';
import { type DaemonRequest, daemonRequestSchema } from './daemon-requests.ts';
import type { RouteDetails } from './route.ts';

/** Joining a thread that is not loaded would load it, so its state is read first. */
export async function readThreadState(
  daemon: DaemonVisit,
  { threadId }: RouteDetails,
): Promise<'blocked' | 'loaded' | 'gone'> {
  const { type, activeFlags = [] } = await readThreadStatus(daemon, threadId);
  if (type === 'notLoaded') return 'gone';
  return activeFlags.some((flag) => flag.startsWith('waitingOn')) ? 'blocked' : 'loaded';
}

/** The daemon then sends the thread's open requests, and whatever happens in it. */
export async function joinThread(daemon: DaemonVisit, { threadId }: RouteDetails): Promise<void> {
  await daemon.call('thread/resume', { threadId, excludeTurns: true });
}

function notificationsOn<T>(daemon: DaemonVisit, method: string, schema: z.ZodMiniType<T>): T[] {
  return daemon.received
    .filter((message) => message.method === method)
    .flatMap(({ params }) => schema.safeParse(params).data ?? []);
}

export function openRequestsOn(daemon: DaemonVisit): DaemonRequest[] {
  const resolved = notificationsOn(daemon, 'serverRequest/resolved', z.object({ requestId: z.unknown() }));
  return daemon.received
    .flatMap((message) => daemonRequestSchema().safeParse(message).data ?? [])
    .filter(({ id }) => !resolved.some(({ requestId }) => requestId === id));
}

/** Whether the daemon has sent any request, of whatever kind. */
export function hasSentRequests({ received }: DaemonVisit): boolean {
  return received.some(({ id }) => id !== undefined);
}

/** `interrupted` is what Esc in the terminal does. */
export function refusalOn(
  daemon: DaemonVisit,
  { itemId, turnId }: RouteDetails,
): 'declined' | 'interrupted' | undefined {
  const outcome = z.object({ id: z.string(), status: z.string() });
  const items = notificationsOn(daemon, 'item/completed', z.object({ item: outcome }));
  if (items.some(({ item }) => item.id === itemId && item.status === 'declined')) return 'declined';
  const turns = notificationsOn(daemon, 'turn/completed', z.object({ turn: outcome }));
  return turns.some(({ turn }) => turn.id === turnId && turn.status === 'interrupted')
    ? 'interrupted'
    : undefined;
}
