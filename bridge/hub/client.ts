// On a computer that reports to a hub: its requests, and snapshots over HTTP.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import * as z from 'zod/mini';
import { Failure, messageOf } from '../../core/base/errors.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { isRemote, LOCAL, machineOf } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import { parseJson, readText, writeAtomically } from '../../core/system/files.ts';
import { type HttpReply, type HttpRequest, request, urlAt } from '../../core/system/http.ts';
import type { System } from '../../core/system/system.ts';
import { guestName, type Transport } from '../send.ts';
import { TOKEN_HEADER } from './protocol-v1.ts';

/** The origin of reports that were posted on this computer and name no host. */
export const THIS_COMPUTER = 'remote:localhost';
/** In the hub's list of snapshots, marks its own sessions: another computer may have the same name. */
export const HUB_STREAM = 'hub';
const TIMEOUT_MS = 2500;

export type Membership = Pick<Config, 'BUSYBAR_HUB' | 'BUSYBAR_HUB_TOKEN'>;

export const probeSchema = z.object({
  instance: z.string(),
  style: lenient(z.string()),
  device_ok: lenient(z.boolean()),
  has_device: lenient(z.boolean()),
});

export function computerName({ BUSYBAR_HOST: chosen }: Config): string {
  return chosen || guestName(hostname().replace(/\..*/, ''), 'computer');
}

/** Throws only if nothing answered. */
export function askHub(
  { BUSYBAR_HUB: hub, BUSYBAR_HUB_TOKEN: token }: Membership,
  method: HttpRequest['method'],
  route: string,
  body?: object,
): Promise<HttpReply> {
  const headers: Record<string, string> = token ? { [TOKEN_HEADER]: token } : {};
  return request(urlAt(hub, route), { method, headers, body, timeoutMs: TIMEOUT_MS }).catch(
    (error: unknown) => {
      throw new Failure(
        `The hub at ${hub} did not answer (${messageOf(error)})`,
        'check that it is awake and has had claudebar install --lan',
      );
    },
  );
}

export function refusalIn(
  { status, text }: HttpReply,
  { BUSYBAR_HUB: hub }: Membership,
): Failure | undefined {
  if (status === 200) return undefined;
  if (status === 401 || status === 403)
    return new Failure(
      `The hub at ${hub} refused the token`,
      'use the one that claudebar config get BUSYBAR_HUB_TOKEN prints there',
    );
  const said = excerpt(parseJson(text, z.object({ error: z.string() }))?.error);
  if (said) return new Failure(`The hub at ${hub} answered: ${said}`);
  return new Failure(`What runs at ${hub} is not a claudebar hub`, 'check the address and the port');
}

/** Checks the address and the token in one request. */
export async function checkHub(membership: Membership): Promise<void> {
  const reply = await askHub(membership, 'GET', '/v1/snapshots');
  const refusal = refusalIn(
    parseJson(reply.text, z.array(z.unknown())) || reply.status !== 200 ? reply : { ...reply, status: 404 },
    membership,
  );
  if (refusal) throw refusal;
}

/** Tells whether two addresses lead to one process. */
export async function instanceAt(membership: Membership): Promise<string | undefined> {
  const reply = await askHub(membership, 'GET', '/hub').catch(() => undefined);
  return parseJson(reply?.text ?? '', probeSchema)?.instance;
}

export function ownServe(port: number): Membership {
  return { BUSYBAR_HUB: `http://127.0.0.1:${port}`, BUSYBAR_HUB_TOKEN: '' };
}

/** Whether this computer's own `serve` answers on a port. */
export async function askServe(port: number): Promise<boolean> {
  return checkHub(ownServe(port)).then(
    () => true,
    () => false,
  );
}

/** Tells two computers of one name apart. */
function ensureSenderId({ paths }: System): string {
  if (!/^[\w-]+$/.test(readText(paths.sender) ?? '')) writeAtomically(paths.sender, `1-${randomUUID()}`);
  return readText(paths.sender) ?? '';
}

function forHub(session: Session, { BUSYBAR_HOST_TAG: tag }: Config): Session {
  const { origin, id, key, project, alias, glance } = session;
  const box = origin === LOCAL || isRemote(origin) ? '' : `${machineOf(origin)}: `;
  return {
    ...session,
    id: origin === LOCAL ? id : key,
    project: box + (alias ?? project),
    glance: { ...glance, tag: tag || glance.tag },
  };
}

export function hubTransport(system: System): Transport {
  return {
    name: computerName,
    // What other computers sent here is not passed on, so that no session can go round in a circle.
    choose: ({ all, config }) =>
      all
        .filter(({ origin }) => config.BUSYBAR_HUB && (!isRemote(origin) || origin === THIS_COMPUTER))
        .map((session) => forHub(session, config)),
    async send(snapshot, config) {
      if (!config.BUSYBAR_HUB) return;
      const refusal = refusalIn(
        await askHub(config, 'PUT', `/v1/snapshots/${ensureSenderId(system)}`, snapshot),
        config,
      );
      if (refusal) throw refusal;
    },
  };
}
