import type { Config } from '../core/config/settings.ts';
import type { Cache } from '../core/system/cache.ts';
import type { System } from '../core/system/system.ts';

/** What every step of one reading of the board shares. */
export interface ReadContext {
  system: System;
  config: Config;
  cache: Cache;
  now: number;
}
