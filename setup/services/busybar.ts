// What every command that names a Bar has in common: the settings for it, and a test of them.
import type { Config } from '../../core/config/settings.ts';
import type { DoctorFinding } from '../../hooks/agent.ts';
import { roleOf } from '../../serve/busybar/canvas.ts';
import { openDevice } from '../../serve/busybar/device.ts';
import { describeFirmware, readFirmware } from '../../serve/busybar/firmware.ts';
import type { Settings } from '../settings-change.ts';

export interface BusyBarConnection {
  transport?: string;
  device?: string;
  token?: string;
}

export function busyBarSettings(
  { transport: named, device, token }: BusyBarConnection,
  saved: Config,
): Settings {
  const before = saved.BUSYBAR_TRANSPORT;
  // USB takes an address too, but never a key.
  const transport = named?.toLowerCase() ?? (device && (token || before !== 'usb') ? 'wifi' : undefined);
  if (transport === 'off') return { BUSYBAR_TRANSPORT: transport, BUSYBAR_DEVICE: '', BUSYBAR_TOKEN: '' };
  // A key for one way must not be sent along another.
  const leftOver = transport && before !== 'off' && transport !== before ? '' : undefined;
  return {
    BUSYBAR_TRANSPORT: transport,
    BUSYBAR_DEVICE: device ?? leftOver,
    BUSYBAR_TOKEN: token ?? leftOver,
  };
}

export async function reachBusyBar(config: Config): Promise<string> {
  const device = openDevice(config);
  return `Reached ${device.name}: ${describeFirmware(await readFirmware(device), roleOf(config).hasMotion)}`;
}

/** Nothing tells whether two addresses are one Bar, so only the user can say. */
export function painterConflictIn(config: Config): DoctorFinding[] {
  if (!config.BUSYBAR_HUB || config.BUSYBAR_TRANSPORT === 'off' || config.BUSYBAR_STANDBY) return [];
  return [
    {
      level: 'note',
      what: 'This computer reports to a hub, and paints a Bar itself',
      remedy: "If that is the hub's Bar, run claudebar install --standby, or the two will fight over it",
    },
  ];
}

export function painterConflictNotes(config: Config): string[] {
  return painterConflictIn(config).map(({ what, remedy }) => `${what}. ${remedy}.`);
}
