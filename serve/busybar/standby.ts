// A standby: watches the hub, and paints the BUSY Bar for as long as the hub cannot.
import * as z from 'zod/mini';
import { applyMarks } from '../../board/apply-marks.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { askHub, computerName, HUB_STREAM, probeSchema, refusalIn } from '../../bridge/hub/client.ts';
import type { StandbyInfo } from '../../bridge/hub/protocol-v1.ts';
import type { Relay } from '../../bridge/relay.ts';
import { deliveryOf } from '../../bridge/receive.ts';
import { messageOf } from '../../core/base/errors.ts';
import { lenient } from '../../core/base/lenient.ts';
import { openWakeup } from '../../core/base/wakeup.ts';
import type { Config } from '../../core/config/settings.ts';
import { inBoardOrder } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { snapshotSchema } from '../../core/model/snapshot.ts';
import { sessionsInDelivery } from '../../core/store/deliveries.ts';
import { parseJson } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { openBackoff } from './backoff.ts';
import { clearScreen, MAIN } from './canvas.ts';
import type { Device } from './device.ts';
import { readFirmware } from './firmware.ts';
import type { Painter } from './painter.ts';
import { afterProbe, type Probe, STANDING_BY } from './takeover.ts';

const PROBE_EVERY_MS = 3000;
const LONGEST_PAUSE_AFTER_FAILURE_MS = 30_000;

export interface Standby {
  update: (loaded: LoadedBoard) => void;
  info: () => StandbyInfo;
  close: () => Promise<void>;
}

export interface StandbyParts {
  device: Device;
  painter: Painter;
  relay: () => Relay | undefined;
  /** Called after every round, with the reason if this computer could not take over or hand back. */
  onOutcome: (error: string | null) => void;
  log: (line: string) => void;
}

/** Fetches every other computer's sessions from a hub that is running but cannot reach the BUSY Bar. */
async function fetchHubSessions(config: Config, { now }: System): Promise<Session[]> {
  const reply = await askHub(config, 'GET', '/v1/snapshots').catch(() => undefined);
  return (parseJson(reply?.text ?? '', z.array(lenient(snapshotSchema()))) ?? [])
    .filter((snapshot) => snapshot !== undefined)
    .filter(({ name, stream }) => stream === HUB_STREAM || name !== computerName(config))
    .flatMap((snapshot) =>
      sessionsInDelivery(deliveryOf(snapshot, 'remote', { arrivedAt: now(), arrivedAtTick: 0 })),
    )
    .map((observed) => applyMarks(observed, { marks: {}, alias: null, config }, now()));
}

export function openStandby(
  config: Config,
  { device, painter, relay, onOutcome, log }: StandbyParts,
  system: System,
): Standby {
  const wakeup = openWakeup();
  const backoff = openBackoff(PROBE_EVERY_MS, LONGEST_PAUSE_AFTER_FAILURE_MS);
  let takeoverState = STANDING_BY;
  let localBoard: LoadedBoard | undefined;
  let remoteSessions: Session[] = [];
  let hub: z.infer<typeof probeSchema> | undefined;
  let lastProbe = { isUp: false, isRejected: false, misses: 0, error: null as string | null };
  let answeredAt: number | undefined;
  let barError: string | null = null;
  let isClosed = false;

  function show(): void {
    if (!localBoard) return;
    const sessions = [...localBoard.board.sessions, ...remoteSessions].sort(inBoardOrder);
    painter.show(takeoverState.isPainting ? { ...localBoard.board, sessions } : undefined, localBoard.config);
  }

  async function probeHub(): Promise<Probe> {
    try {
      const reply = await askHub(config, 'GET', '/hub');
      // A proxy answers with 502 or above when the hub behind it is down.
      if (reply.status >= 502) throw new Error(`HTTP ${reply.status} came in place of the hub's answer.`);
      const earlier = hub;
      hub = parseJson(reply.text, probeSchema);
      answeredAt = system.now();
      lastProbe = {
        isUp: true,
        isRejected: [401, 403].includes(reply.status),
        misses: 0,
        error: refusalIn(reply, config)?.message ?? null,
      };
      if (hub?.instance !== earlier?.instance) await relay()?.resync();
      return hub?.device_ok === false || hub?.has_device === false ? 'hubWithoutBar' : 'healthy';
    } catch (error) {
      lastProbe = { isUp: false, isRejected: false, misses: lastProbe.misses + 1, error: messageOf(error) };
      return 'missed';
    }
  }

  function noteBarError(error: unknown): undefined {
    barError = messageOf(error);
  }

  async function probeAndSwitch(): Promise<void> {
    barError = null;
    const found = await probeHub();
    const firmware = found === 'healthy' ? undefined : await readFirmware(device).catch(noteBarError);
    const next = afterProbe(takeoverState, found === 'healthy' || firmware ? found : 'unreachable');
    remoteSessions =
      next.isPainting && found === 'hubWithoutBar' ? await fetchHubSessions(config, system) : [];
    const takesOver = next.isPainting && !takeoverState.isPainting;
    const returnsToHub = takeoverState.isPainting && !next.isPainting;
    // The hub's last picture has a higher priority than ours, so it must be cleared. That is done only on
    // takeover, so that a hub that draws again keeps the screen.
    if (takesOver) await clearScreen(device, MAIN.app, firmware?.hasBitmaps ?? true);
    if (returnsToHub) await relay()?.resync();
    takeoverState = next;
    show();
    if (takesOver) log('The hub is not painting the Bar, so this computer does.');
    if (!returnsToHub) return;
    await painter.settled();
    log('The hub is back, and paints the Bar.');
    await askHub(config, 'POST', '/redraw');
  }

  /** Returns how long to wait before the next round. */
  async function runRound(): Promise<number> {
    const start = performance.now();
    try {
      await probeAndSwitch();
      backoff.reset();
      onOutcome(barError);
      return Math.max(0, PROBE_EVERY_MS - (performance.now() - start));
    } catch (error) {
      if (!backoff.isFailing()) log(messageOf(error));
      onOutcome(messageOf(error));
      return backoff.next();
    }
  }

  async function run(): Promise<void> {
    while (!isClosed) await wakeup.wait(await runRound());
  }

  const running = run();
  return {
    update(loaded) {
      localBoard = loaded;
      show();
    },
    info: () => ({
      hub: config.BUSYBAR_HUB,
      up: lastProbe.isUp,
      takeover: takeoverState.isPainting,
      rendering: painter.health().isShowing,
      queued: Number(relay()?.isBehind() ?? false),
      failures: lastProbe.misses,
      last_error: lastProbe.error,
      rejected: lastProbe.isRejected,
      last_ok_age_s: answeredAt === undefined ? null : Math.round((system.now() - answeredAt) / 1000),
      hub_instance: hub?.instance ?? null,
      hub_style: hub?.style ?? null,
      hub_device_ok: hub?.device_ok ?? null,
      legacy_hub: lastProbe.isUp && !lastProbe.isRejected && !hub,
      disabled: localBoard?.config.BUSYBAR_RENDER_MODE === 'off',
    }),
    close() {
      isClosed = true;
      wakeup.raise();
      return running;
    },
  };
}
