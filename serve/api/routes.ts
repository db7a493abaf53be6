// The HTTP API that other programs and computers call. docs/hub.md describes it.
import type { Context, Hono } from 'hono';
import type * as z from 'zod/mini';
import type { LoadedBoard } from '../../board/read.ts';
import { computerName, HUB_STREAM, THIS_COMPUTER } from '../../bridge/hub/client.ts';
import type { Intake, IntakeResult } from '../../bridge/hub/intake.ts';
import {
  CLAUDE_SOURCE,
  hookSchema,
  type HubInfo,
  reportSchema,
  type StandbyInfo,
  statusLineSchema,
  TOKEN_HEADER,
  V1_STATES,
} from '../../bridge/hub/protocol-v1.ts';
import { fromStatusLine } from '../../bridge/hub/v1-records.ts';
import { guestName, snapshotRowsOf } from '../../bridge/send.ts';
import { isRemote, LOCAL, machineOf } from '../../core/model/origin.ts';
import { SHARED_ID } from '../../core/model/row.ts';
import type { Session } from '../../core/model/session.ts';
import { type Snapshot, snapshotSchema } from '../../core/model/snapshot.ts';
import { isLoopback, isSecret } from '../http/access.ts';
import { bodyOf, type HttpEnv } from '../http/guard.ts';
import { healthOf, statusOf } from './v1-views.ts';

export interface Hub {
  intake: Intake;
  /** Whether this computer sends pushes, which its clients then leave to it. */
  isPushing: () => boolean;
  read: () => Promise<LoadedBoard>;
  info: () => HubInfo;
  isOwnSender: (sender: string) => boolean;
  standby: () => StandbyInfo | undefined;
  redraw: () => void;
  shutDown: () => void;
}

/** Blanks the fields that a v1 report may set only with the header `X-Busybar-Mirror: 1`. */
const NOT_MIRRORED = {
  rev: undefined,
  lease_s: undefined,
  focus_age_s: undefined,
  state_age_s: undefined,
  active_age_s: undefined,
};

function badInput(context: Context<HttpEnv>, { issues: [issue] }: z.core.$ZodError): Response {
  const field = issue?.path.join('.');
  const rule =
    issue?.code === 'invalid_value' ? `must be one of ${issue.values.join(', ')}` : 'is missing or not valid';
  return context.json({ error: `${field} ${rule}.` }, 400);
}

function respond(context: Context<HttpEnv>, { refusal }: IntakeResult, body: object): Response {
  return refusal ? context.json({ error: `There is no room: ${refusal}.` }, 429) : context.json(body);
}

/**
 * The board as one snapshot per computer, for a standby. Dismissed and snoozed sessions are left out, since a
 * standby does not know the user's marks.
 */
function snapshotsOf({ board, config }: LoadedBoard): Snapshot[] {
  const machines = new Map<string, Session[]>();
  for (const session of board.sessions.filter(({ snoozed }) => !snoozed)) {
    const { origin, key, id, state, unseen, reason, alias, project } = session;
    const isOwn = !isRemote(origin) || origin === THIS_COMPUTER;
    const name = isOwn ? '' : guestName(machineOf(origin), 'remote');
    const asShown = {
      id: origin === LOCAL ? id : key,
      project: alias ?? project,
      reason: state === 'ready' && !unseen ? null : reason,
    };
    machines.set(name, [...(machines.get(name) ?? []), { ...session, ...asShown, hidden: null }]);
  }
  return [...machines].map(([name, sessions]) => ({
    version: 1,
    name: name || computerName(config),
    stream: name ? '' : HUB_STREAM,
    sequence: 0,
    sessions: snapshotRowsOf(sessions, board.now),
  }));
}

function addReportRoutes(app: Hono<HttpEnv>, intake: Intake): void {
  async function report(
    context: Context<HttpEnv>,
    fields: object,
    reply: (result: IntakeResult) => object,
  ): Promise<Response> {
    const { header, address } = context.get('caller');
    const parsed = reportSchema.safeParse({
      host: header('X-Busybar-Host'),
      host_tag: header('X-Busybar-Host-Tag'),
      ...fields,
      ...(header('X-Busybar-Mirror') !== '1' && NOT_MIRRORED),
    });
    if (!parsed.success) return badInput(context, parsed.error);
    const result = await intake.takeReport(
      parsed.data,
      isLoopback(address) ? machineOf(THIS_COMPUTER) : address,
    );
    return respond(context, result, reply(result));
  }

  app.post('/v1/report', async (context) =>
    report(context, await bodyOf(context), ({ isNew }) => ({ ok: true, created: isNew })),
  );

  app.post('/state', async (context) => {
    const word = context.req.query('state') || 'WORKING';
    const state = V1_STATES.find((known) => known === word);
    if (!state && word !== 'ENDED') return context.json({});
    const hook = hookSchema.parse(await bodyOf(context));
    return report(context, { source: CLAUDE_SOURCE, ...hook, state, ended: !state }, () => ({}));
  });

  app.post('/statusline', async (context) =>
    report(context, fromStatusLine(statusLineSchema.parse(await bodyOf(context))), () => ({})),
  );
}

export function addHubRoutes(app: Hono<HttpEnv>, hub: Hub): void {
  const { intake, read, info, isPushing, isOwnSender, standby, redraw, shutDown } = hub;
  addReportRoutes(app, intake);

  app.put('/v1/snapshots/:sender', async (context) => {
    const sender = context.req.param('sender');
    if (!SHARED_ID.test(sender))
      return context.json({ error: 'The sender must be up to 128 letters and digits.' }, 400);
    if (isOwnSender(sender))
      return context.json(
        { error: 'A computer cannot report to itself; run claudebar install --no-hub.' },
        400,
      );
    const parsed = snapshotSchema().safeParse(await bodyOf(context));
    if (!parsed.success) return badInput(context, parsed.error);
    const reply = { ok: true, ...(isPushing() && { pushes: true }) };
    return respond(context, await intake.takeSnapshot(parsed.data, sender), reply);
  });
  app.get('/v1/snapshots', async (context) => {
    const loaded = await read();
    const token = loaded.config.BUSYBAR_HUB_TOKEN;
    const given = context.req.header(TOKEN_HEADER);
    // `install` checks its token with this route. A request through a tunnel counts as local and needs no
    // token, but should still be told of a wrong one.
    if (token && given && !isSecret(given, token)) return context.json({ error: 'The token is wrong.' }, 401);
    return context.json(snapshotsOf(loaded));
  });

  app.on('GET', ['/status', '/v1/status'], async (context) =>
    context.json(statusOf((await read()).board, await intake.readRecords())),
  );
  app.get('/health', async (context) => {
    const { all, board } = await read();
    const listed = new Set([...board.sessions, ...all.filter(({ hidden }) => hidden === 'dismissed')]);
    return context.json(healthOf([...listed], await intake.readRecords(), board.now));
  });
  app.get('/hub', (context) => context.json(info()));
  app.get('/standby', (context) => {
    const state = standby();
    return state ? context.json(state) : context.notFound();
  });

  app.post('/redraw', (context) => {
    redraw();
    return context.json({ ok: true });
  });
  app.post('/shutdown', (context) => {
    if (context.get('role') !== 'local')
      return context.json({ error: 'Only this computer may stop it.' }, 403);
    context.env.outgoing.once('close', shutDown);
    return context.json({ ok: true });
  });
}
