// The client's side of a hub: requests to the hub, and the transport that sends snapshots there over HTTP.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import * as z from 'zod/mini';
import { Failure, messageOf } from '../../core/base/errors.ts';
import { type JsonLimits, RECORD_LIMITS } from '../../core/base/json-limits.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { isRemote, LOCAL, machineOf } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import { noteThatHubPushes } from '../../core/store/pushes.ts';
import { parseJson, readText, writeAtomically } from '../../core/system/files.ts';
import { type HttpReply, type HttpRequest, request, urlAt } from '../../core/system/http.ts';
import type { System } from '../../core/system/system.ts';
import { guestName, type Transport } from '../send.ts';
import { TOKEN_HEADER } from './protocol-v1.ts';

/** The origin of v1 reports that were posted from this machine and have no `host` field. */
export const THIS_COMPUTER = 'remote:localhost';
/**
 * The `stream` that labels the hub's own sessions in its list of snapshots. The hub's name would not identify
 * them, since another computer may have the same name.
 */
export const HUB_STREAM = 'hub';
const TIMEOUT_MS = 2500;
/** A hub's longest answer lists 2,000 sessions of other computers and 100 of its own: 21 full snapshots. */
const ANSWER_LIMITS: JsonLimits = { ...RECORD_LIMITS, values: 21 * RECORD_LIMITS.values };

export type HubAccess = Pick<Config, 'BUSYBAR_HUB' | 'BUSYBAR_HUB_TOKEN'>;

export const probeSchema = z.object({
  instance: z.string(),
  style: lenient(z.string()),
  device_ok: lenient(z.boolean()),
  has_device: lenient(z.boolean()),
});

export function computerName({ BUSYBAR_HOST: chosen }: Config): string {
  return chosen || guestName(hostname().replace(/\..*/, ''), 'computer');
}

/** Throws only if the hub does not answer. A reply with an error status is returned like any other. */
export function askHub(
  { BUSYBAR_HUB: hub, BUSYBAR_HUB_TOKEN: token }: HubAccess,
  method: HttpRequest['method'],
  route: string,
  body?: object,
): Promise<HttpReply> {
  const headers: Record<string, string> = token ? { [TOKEN_HEADER]: token } : {};
  return request(urlAt(hub, route), {
    method,
    headers,
    body,
    timeoutMs: TIMEOUT_MS,
    limits: ANSWER_LIMITS,
  }).catch((error: unknown) => {
    throw new Failure(
      `The hub at ${hub} did not answer (${messageOf(error)})`,
      'check that it is awake and has had claudebar install --lan',
    );
  });
}

export function refusalIn({ status, text }: HttpReply, { BUSYBAR_HUB: hub }: HubAccess): Failure | undefined {
  if (status === 200) return undefined;
  if (status === 401 || status === 403)
    return new Failure(
      `The hub at ${hub} refused the token`,
      'use the one that claudebar config get BUSYBAR_HUB_TOKEN prints there',
    );
  const serverError = excerpt(parseJson(text, z.object({ error: z.string() }))?.error);
  if (serverError) return new Failure(`The hub at ${hub} answered: ${serverError}`);
  return new Failure(`What runs at ${hub} is not a claudebar hub`, 'check the address and the port');
}

/** Checks the hub's address and token in one request, and throws if either is wrong. */
export async function checkHub(access: HubAccess): Promise<void> {
  const reply = await askHub(access, 'GET', '/v1/snapshots');
  // A 200 whose body is not a list comes from some other server, and is treated as "not found".
  const isOtherServer = reply.status === 200 && !parseJson(reply.text, z.array(z.unknown()));
  const refusal = refusalIn(isOtherServer ? { ...reply, status: 404 } : reply, access);
  if (refusal) throw refusal;
}

/**
 * The id of the `serve` process at an address, which shows whether two addresses lead to the same process.
 */
export async function fetchInstanceId(access: HubAccess): Promise<string | undefined> {
  const reply = await askHub(access, 'GET', '/hub').catch(() => undefined);
  return parseJson(reply?.text ?? '', probeSchema)?.instance;
}

export function ownServe(port: number): HubAccess {
  return { BUSYBAR_HUB: `http://127.0.0.1:${port}`, BUSYBAR_HUB_TOKEN: '' };
}

/** Checks whether this machine's own `serve` answers on a port. */
export async function checkServeAnswers(port: number): Promise<boolean> {
  return checkHub(ownServe(port)).then(
    () => true,
    () => false,
  );
}

/** A random id, saved on first use, by which the hub tells apart two computers that have the same name. */
function ensureSenderId({ paths }: System): string {
  if (!/^[\w-]+$/.test(readText(paths.sender) ?? '')) writeAtomically(paths.sender, `1-${randomUUID()}`);
  return readText(paths.sender) ?? '';
}

function forHub(session: Session, { BUSYBAR_HOST_TAG: tag }: Config): Session {
  const { origin, id, key, project, alias, glance } = session;
  const sandboxPrefix = origin === LOCAL || isRemote(origin) ? '' : `${machineOf(origin)}: `;
  return {
    ...session,
    id: origin === LOCAL ? id : key,
    project: sandboxPrefix + (alias ?? project),
    glance: { ...glance, tag: tag || glance.tag },
  };
}

export function hubTransport(system: System): Transport {
  return {
    name: computerName,
    // Sessions that other computers sent here are not forwarded, so that none can be passed round in a loop.
    choose: ({ all, config }) =>
      all
        .filter(({ origin }) => config.BUSYBAR_HUB && (!isRemote(origin) || origin === THIS_COMPUTER))
        .map((session) => forHub(session, config)),
    async send(snapshot, config) {
      if (!config.BUSYBAR_HUB) return;
      const reply = await askHub(config, 'PUT', `/v1/snapshots/${ensureSenderId(system)}`, snapshot);
      const refusal = refusalIn(reply, config);
      if (refusal) throw refusal;
      if (parseJson(reply.text, z.object({ pushes: z.literal(true) }))) noteThatHubPushes(system);
    },
  };
}
