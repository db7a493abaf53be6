import type { Config } from '../core/config/settings.ts';
import type { Cache } from '../core/system/cache.ts';
import type { System } from '../core/system/system.ts';

/** What all the steps of one read of the board share. */
export interface ReadContext {
  system: System;
  config: Config;
  cache: Cache;
  now: number;
}
