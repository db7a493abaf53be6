// All that `serve` runs for one wiring: the listener, and whichever of the painter, the uplink and the standby it calls for.
import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { readText } from '../core/system/files.ts';
import { nudge } from '../core/system/menu-refresh.ts';
import { HOST } from '../core/model/session.ts';
import type { Config } from '../core/config/settings.ts';
import type { System } from '../core/system/system.ts';
import type { LoadedBoard } from '../board/load.ts';
import { roleOf } from './busybar/canvas.ts';
import { openDevice } from './busybar/device.ts';
import { openPainter } from './busybar/painter.ts';
import { guard, type Scope } from './http/guard.ts';
import { openIntake } from '../bridge/hub/intake.ts';
import { listenOn } from './http/listen.ts';
import type { HubInfo } from '../bridge/hub/protocol-v1.ts';
import { addHubRoutes } from './api/routes.ts';
import { openStandby } from './busybar/standby.ts';
import { openUplink } from '../bridge/hub/uplink.ts';
import { addPageRoutes, type PageSupport } from './page/routes.ts';
import { addressesOf, isOpenToNetwork } from './settings.ts';

/** For what no file announces: a lease, a snooze or a renewal that is due, and the times on a page. */
const LOOK_SOON_MS = 3000;
const LOOK_SELDOM_MS = 10_000;
const NUDGE_AT_MOST_EVERY_MS = 1000;

export interface Support extends PageSupport {
  system: System;
  look: () => Promise<LoadedBoard>;
  log: (line: string) => void;
  shutDown: () => void;
}

export interface Station {
  port: number;
  offer: (loaded: LoadedBoard) => void;
  /** How long it can do without a new board while no source changes. */
  patienceMs: () => number;
  close: () => Promise<void>;
}

interface Outputs extends Pick<Station, 'offer' | 'close'> {
  painter?: ReturnType<typeof openPainter>;
  standby?: ReturnType<typeof openStandby>;
}

function openOutputs(config: Config, { system, log, runCommand }: Support): Outputs {
  const device = config.BUSYBAR_TRANSPORT === 'off' ? undefined : openDevice(config);
  const onPress = (key: string): void =>
    void runCommand(['focus', key]).then(({ stderr }) => stderr && log(stderr));
  const painter = device && openPainter(device, { role: roleOf(config), now: system.now, onPress, log });
  const uplink = config.BUSYBAR_HUB ? openUplink(system, log) : undefined;
  const standby =
    config.BUSYBAR_STANDBY && device && painter && uplink
      ? openStandby(config, { device, painter, uplink, log }, system)
      : undefined;
  return {
    painter,
    standby,
    offer(loaded) {
      uplink?.offer(loaded);
      if (standby) standby.offer(loaded);
      else painter?.show(loaded.board, loaded.config);
    },
    close: async () => void (await Promise.all([painter?.close(), standby?.close(), uplink?.close()])),
  };
}

export async function openStation(wiring: Config, port: number, support: Support): Promise<Station> {
  const { system, look, shutDown } = support;
  const instance = randomUUID();
  let config = wiring;
  let hasGuests = false;
  let nudgedAt = -Infinity;

  function onUrgent(): void {
    if (system.ticks() - nudgedAt < NUDGE_AT_MOST_EVERY_MS) return;
    nudgedAt = system.ticks();
    void nudge(system);
  }

  function info(): HubInfo {
    const { isReached = null, error = null, isShowing = false } = outputs.painter?.health() ?? {};
    return {
      ok: true,
      instance,
      role: outputs.standby ? 'standby' : isOpenToNetwork(wiring) ? 'hub' : 'local',
      style: config.BUSYBAR_STYLE,
      render_mode: config.BUSYBAR_RENDER_MODE,
      device_ok: isReached,
      device_error: error,
      rendering: isShowing,
      has_device: outputs.painter !== undefined,
    };
  }

  const app = new Hono<Scope>();
  guard(app, wiring.BUSYBAR_HUB_TOKEN, system.ticks);
  addHubRoutes(app, {
    intake: openIntake(system, onUrgent),
    look,
    info,
    shutDown,
    isOwnSender: (sender) => sender === readText(system.paths.sender),
    standby: () => outputs.standby?.info(),
    redraw: () => outputs.painter?.repaint(),
  });
  const pages = addPageRoutes(app, support);
  const listener = await listenOn(addressesOf(wiring), port, app);
  const outputs = openOutputs(wiring, support);
  return {
    port: listener.port,
    offer(loaded) {
      ({ config } = loaded);
      outputs.offer(loaded);
      pages.publish(loaded);
      hasGuests = loaded.all.some(({ origin }) => origin !== HOST);
    },
    patienceMs: () => (hasGuests || wiring.BUSYBAR_HUB || pages.areOpen() ? LOOK_SOON_MS : LOOK_SELDOM_MS),
    async close() {
      await outputs.close();
      listener.close();
    },
  };
}
