import type { Config } from '../core/config/settings.ts';
import type { Cache } from '../core/system/cache.ts';
import type { System } from '../core/system/system.ts';

/** The settings that affect which sessions the board has, and their fields. The rest affect only surfaces. */
export const SESSION_SETTINGS = [
  'SHOW_UNATTENDED',
  'STALL_SECONDS',
  'IDLE_ESCALATE_MINUTES',
  'BUSYBAR_HOST_TAG',
  'HIDE_DETAILS',
  'BOARD_HISTORY_DAYS',
] as const;

export type SessionSettings = Pick<Config, (typeof SESSION_SETTINGS)[number]>;

/** What all the steps of one read of the board share. */
export interface ReadContext {
  system: System;
  config: SessionSettings;
  cache: Cache;
  now: number;
}
