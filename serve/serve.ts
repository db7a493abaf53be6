// `claudebar serve`, the resident process. It watches the config file, and restarts its services when their
// settings change.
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

const COMMAND_TIMEOUT_MS = 30_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface ServeOptions {
  /** A port that overrides BUSYBAR_PORT. */
  port: number | undefined;
  write: (text: string) => void;
  readPageScript: () => Promise<string>;
}

export async function serve(system: System, { port, write, readPageScript }: ServeOptions): Promise<void> {
  const loaded = loadConfig(system.paths, system.env);
  assertServable(loaded);
  const runningPid = readRunningPid(system.paths.serve, system);
  if (runningPid)
    throw new Failure(`serve is already running, as process ${runningPid}`, 'stop that one first');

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
    // Commands run in a child process, which keeps the focus code out of the resident process's memory.
    runCommand: (args) =>
      system.run({ argv: ownCommand(...args), timeoutMs: COMMAND_TIMEOUT_MS }).finally(watcher.wake),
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

  /** Passes a fresh board to the services. Returns the new settings if a change to them needs a restart. */
  async function refreshServices(): Promise<Config | undefined> {
    const loaded = await refresh('serve', system, { read: watcher.read });
    services.update(loaded);
    if (needsNoRestart(loaded.config, tried)) return undefined;
    assertServable({ config: loaded.config, problems: loaded.board.problems });
    await assertListenable(addressesOf(loaded.config), port ?? loaded.config.BUSYBAR_PORT, services.port);
    return loaded.config;
  }

  // If new settings cannot work, as after a half-finished edit or with a port in use, the old ones stay in
  // force.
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
