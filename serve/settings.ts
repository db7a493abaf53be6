// The settings that decide what `serve` listens on and talks to.
import { Failure } from '../core/base/errors.ts';
import type { LoadedConfig } from '../core/config/load.ts';
import type { Config, SettingKey } from '../core/config/settings.ts';
import { openDevice } from './busybar/device.ts';
import { isLoopback } from './http/access.ts';

const SHORTEST_TOKEN = 8;
const SERVE_KEYS: SettingKey[] = [
  'BUSYBAR_TRANSPORT',
  'BUSYBAR_DEVICE',
  'BUSYBAR_TOKEN',
  'BUSYBAR_CLOUD_URL',
  'BUSYBAR_LISTEN',
  'BUSYBAR_PORT',
  'BUSYBAR_HUB',
  'BUSYBAR_HUB_TOKEN',
  'BUSYBAR_HOST',
  'BUSYBAR_STANDBY',
  'BUSYBAR_MOTION',
];

export function needsNoRestart(a: Config, b: Config): boolean {
  return SERVE_KEYS.every((key) => a[key] === b[key]);
}

/** The addresses to listen on. They always cover 127.0.0.1, so that local programs can reach `serve`. */
export function addressesOf({ BUSYBAR_LISTEN: listed }: Config): string[] {
  const named = listed.split(',').map((address) => address.trim().replace(/^localhost$/i, '127.0.0.1'));
  const everywhere = ['::', '0.0.0.0'].find((address) => named.includes(address));
  return everywhere ? [everywhere] : [...new Set(['127.0.0.1', ...named])];
}

export function isOpenToNetwork(config: Config): boolean {
  return !addressesOf(config).every(isLoopback);
}

/**
 * Throws if one of these settings is invalid: a mistyped address must not fall back to the default, which
 * would be some other device.
 */
export function assertServeSettingsValid({ problems }: LoadedConfig): void {
  for (const problem of problems) {
    if (problem.kind === 'invalidSetting' && SERVE_KEYS.includes(problem.setting))
      throw new Failure(`${problem.assignment} is not valid. ${problem.remedy}.`);
  }
}

export function assertServable(loaded: LoadedConfig): void {
  const { config } = loaded;
  assertServeSettingsValid(loaded);
  if (isOpenToNetwork(config) && !config.BUSYBAR_HUB_TOKEN)
    throw new Failure(
      'BUSYBAR_LISTEN opens the board to the network, which needs a token',
      'run claudebar install --lan',
    );
  if (isOpenToNetwork(config) && config.BUSYBAR_HUB_TOKEN.length < SHORTEST_TOKEN)
    throw new Failure(
      `A hub's token needs at least ${SHORTEST_TOKEN} characters`,
      'give a longer one to claudebar install --lan --token',
    );
  if (config.BUSYBAR_STANDBY && (!config.BUSYBAR_HUB || config.BUSYBAR_TRANSPORT === 'off'))
    throw new Failure(
      'A standby needs a hub and its own way to the Bar',
      'give install --hub, --device and --device-token, or --no-standby',
    );
  if (config.BUSYBAR_TRANSPORT !== 'off') openDevice(config);
}
