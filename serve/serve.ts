// The resident process. It follows the config file, and starts its parts anew when their settings change.
import { type BoardWatcher, openBoardWatcher } from '../board/watcher.ts';
import { Failure, messageOf } from '../core/base/errors.ts';
import { lazy } from '../core/base/lazy.ts';
import { oneLine } from '../core/base/text.ts';
import { loadConfig } from '../core/config/load.ts';
import type { Config } from '../core/config/settings.ts';
import { ownCommand } from '../core/system/own-command.ts';
import { readRunningPid, takePidFile } from '../core/system/pid-file.ts';
import type { System } from '../core/system/system.ts';
import { refresh } from '../plugin/refresh.ts';
import { assertListenable } from './http/listen.ts';
import { openServices, type ServeSupport, type Services } from './services.ts';
import { addressesOf, assertServable, needsNoRestart } from './settings.ts';

const COMMAND_LIMIT_MS = 30_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface ServeOptions {
  /** Takes the place of BUSYBAR_PORT. */
  port: number | undefined;
  write: (text: string) => void;
  readPageScript: () => Promise<string>;
}

export async function serve(system: System, { port, write, readPageScript }: ServeOptions): Promise<void> {
  const loaded = loadConfig(system.paths, system.env);
  assertServable(loaded);
  const rival = readRunningPid(system.paths.serve, system);
  if (rival) throw new Failure(`serve is already running, as process ${rival}`, 'stop that one first');

  const { release } = takePidFile(system.paths.serve, system);
  const watcher = openBoardWatcher(system);
  const stop = new AbortController();
  const support: ServeSupport = {
    system,
    read: watcher.read,
    wake: watcher.wake,
    log: (line) => write(`${oneLine(line)}\n`),
    shutDown() {
      stop.abort();
      watcher.wake();
    },
    // In a process of its own, which keeps the focus code out of this one's memory.
    runCommand: (args) =>
      system.run({ argv: ownCommand(...args), timeoutMs: COMMAND_LIMIT_MS }).finally(watcher.wake),
    script: lazy(readPageScript),
  };
  for (const name of STOP_SIGNALS) process.on(name, support.shutDown);
  try {
    await followConfig(loaded.config, port, watcher, support, stop.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, support.shutDown);
    watcher.close();
    release();
  }
}

async function followConfig(
  first: Config,
  port: number | undefined,
  watcher: BoardWatcher,
  support: ServeSupport,
  stop: AbortSignal,
): Promise<void> {
  const { system, log } = support;
  async function open(settings: Config): Promise<Services> {
    const opened = await openServices(settings, port ?? settings.BUSYBAR_PORT, support);
    log(
      `Listening on ${addressesOf(settings).join(' and ')}. The board is at http://127.0.0.1:${opened.port}/`,
    );
    return opened;
  }

  let services = await open(first);
  let inForce = first;
  let tried = first;
  let lastFailure = '';
  function noteFailure(error: unknown): undefined {
    if (messageOf(error) !== lastFailure) log(messageOf(error));
    lastFailure = messageOf(error);
  }

  /** Hands a fresh board to the services. Returns the settings, if they have changed so that the services must restart. */
  async function refreshServices(): Promise<Config | undefined> {
    const loaded = await refresh('serve', system, { read: watcher.read });
    services.update(loaded);
    if (needsNoRestart(loaded.config, tried)) return undefined;
    assertServable({ config: loaded.config, problems: loaded.board.problems });
    await assertListenable(addressesOf(loaded.config), port ?? loaded.config.BUSYBAR_PORT, services.port);
    return loaded.config;
  }

  // Settings that cannot work, such as those of a half-done edit or a port in use, leave the old ones in force.
  while (!stop.aborted) {
    const wanted = await refreshServices().catch(noteFailure);
    if (!wanted) {
      await watcher.changed(services.longestWaitMs());
      continue;
    }
    tried = wanted;
    await services.close();
    const opened = await open(wanted).catch(noteFailure);
    services = opened ?? (await open(inForce));
    if (opened) inForce = wanted;
  }
  await services.close();
}
