// What install does to make this computer a hub, a client of one, or a standby.
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { openDevice } from '../../bridge/busybar/device.ts';
import { readFirmware } from '../../bridge/busybar/firmware.ts';
import { checkHub, computerName } from '../../bridge/hub/client.ts';
import { loadConfig } from '../../core/config.ts';
import { wrongUsage } from '../../core/errors.ts';
import type { Config } from '../../core/settings.ts';
import type { System } from '../../core/system.ts';
import { planSettings, type Settings, type SettingsChange } from './settings-change.ts';

export interface NetworkOptions {
  lan?: boolean;
  port?: string;
  hub?: string | false;
  token?: string;
  name?: string;
  tag?: string;
  standby?: boolean;
  transport?: string;
  device?: string;
  deviceToken?: string;
  style?: string;
}

const SHORTEST_TOKEN = 8;

function settingsFrom(options: NetworkOptions, system: System): Settings {
  const { lan, hub, standby, device } = options;
  const { config } = loadConfig(system.paths, system.env);
  if (lan && hub) throw wrongUsage('A computer is either the hub or reports to one; give --lan or --hub.');
  const token =
    options.token ?? ((lan || hub) && config.BUSYBAR_HUB_TOKEN ? config.BUSYBAR_HUB_TOKEN : undefined);
  if (lan && options.token !== undefined && options.token.length < SHORTEST_TOKEN)
    throw wrongUsage(
      `A hub's token needs at least ${SHORTEST_TOKEN} characters; leave out --token to have one made.`,
    );
  const isLeaving = hub === false || (lan === true && config.BUSYBAR_HUB !== '');
  const endsStandby = config.BUSYBAR_STANDBY && (standby === false || isLeaving);
  return {
    BUSYBAR_LISTEN: lan === undefined ? undefined : lan ? '0.0.0.0' : '127.0.0.1',
    BUSYBAR_PORT: options.port,
    BUSYBAR_HUB: isLeaving ? '' : hub ? withSchemeAndPort(hub) : undefined,
    BUSYBAR_HUB_TOKEN: token ?? (lan ? randomBytes(16).toString('hex') : undefined),
    ...{ BUSYBAR_HOST: options.name, BUSYBAR_HOST_TAG: options.tag, BUSYBAR_STYLE: options.style },
    BUSYBAR_STANDBY: endsStandby ? '0' : standby ? '1' : undefined,
    // A former standby that kept its way to the Bar would fight the hub for the screen.
    BUSYBAR_TRANSPORT: options.transport ?? (device ? 'wifi' : endsStandby && !lan ? 'off' : undefined),
    ...{ BUSYBAR_DEVICE: device, BUSYBAR_TOKEN: options.deviceToken },
  };
}

/** A bare name means the usual port. */
function withSchemeAndPort(hub: string): string {
  return hub.includes('://') ? hub : `http://${hub}${/:\d+\/?$/.test(hub) ? '' : ':8765'}`;
}

function notesFor({ lan, hub, standby }: NetworkOptions, config: Config): string[] {
  const address = `http://${hostname().replace(/\..*/, '')}.local:${config.BUSYBAR_PORT}`;
  return [
    ...(lan
      ? [
          `On each other computer, run: claudebar install --hub ${address} --token ${config.BUSYBAR_HUB_TOKEN}`,
        ]
      : []),
    ...(hub
      ? [`The hub answered and took the token. It lists this computer as ${computerName(config)}.`]
      : []),
    ...(standby ? ['The Bar answered too. This computer paints it whenever the hub cannot.'] : []),
  ];
}

/** Undefined if no flag asks for anything. Unless it is a dry run, what the flags name must answer. */
export async function planNetwork(
  options: NetworkOptions & { dryRun?: boolean },
  system: System,
): Promise<(SettingsChange & { notes: string[] }) | undefined> {
  const settings = settingsFrom(options, system);
  if (Object.values(settings).every((value) => value === undefined)) return undefined;
  const { config, changes } = planSettings(settings, system);
  const { hub, token, standby, transport, device, deviceToken, dryRun } = options;
  if (!dryRun && config.BUSYBAR_HUB && (hub || token || standby)) await checkHub(config);
  if (!dryRun && config.BUSYBAR_TRANSPORT !== 'off' && (standby || transport || device || deviceToken))
    await readFirmware(openDevice(config));
  return { config, changes, notes: notesFor(options, config) };
}
