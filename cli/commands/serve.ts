// The resident process. It follows the config file, and starts its parts anew when their settings change.
import { assertListenable } from '../../serve/http/listen.ts';
import { openStation, type Station, type Support } from '../../serve/services.ts';
import { addressesOf, assertServable, isSameWiring } from '../../serve/settings.ts';
import { loadConfig } from '../../core/config/load.ts';
import { Failure, messageOf } from '../../core/base/errors.ts';
import { once } from '../../core/base/lazy.ts';
import { claim, holderOf } from '../../core/system/pid-file.ts';
import type { Config } from '../../core/config/settings.ts';
import { oneLine } from '../../core/base/text.ts';
import { type Lookout, openLookout } from '../../board/watcher.ts';
import type { Context } from '../context.ts';
import { importWaiting } from '../current-board.ts';
import { ownCommand } from '../own-command.ts';
import { PAGE_BUNDLE } from '../../setup/program/bundle-names.ts';

const COMMAND_LIMIT_MS = 30_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export async function serve({ system, terminal, bundles }: Context, port: number | undefined): Promise<void> {
  const loaded = loadConfig(system.paths, system.env);
  assertServable(loaded);
  const rival = holderOf(system.paths.serve, system);
  if (rival) throw new Failure(`serve is already running, as process ${rival}; stop that one first.`);

  const { release } = claim(system.paths.serve, system);
  const lookout = openLookout(system);
  const stop = new AbortController();
  const support: Support = {
    system,
    look: lookout.look,
    poke: lookout.poke,
    log: (line) => terminal.write(`${oneLine(line)}\n`),
    shutDown() {
      stop.abort();
      lookout.poke();
    },
    // In a process of its own, which keeps the focus code out of this one's memory.
    runCommand: (args) =>
      system.run({ argv: ownCommand(...args), timeoutMs: COMMAND_LIMIT_MS }).finally(lookout.poke),
    script: once(async () => (await bundles()).get(PAGE_BUNDLE) ?? ''),
  };
  for (const name of STOP_SIGNALS) process.on(name, support.shutDown);
  try {
    await follow(loaded.config, port, lookout, support, stop.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, support.shutDown);
    lookout.close();
    release();
  }
}

async function follow(
  first: Config,
  port: number | undefined,
  lookout: Lookout,
  support: Support,
  stop: AbortSignal,
): Promise<void> {
  const { system, log } = support;
  async function open(wiring: Config): Promise<Station> {
    const opened = await openStation(wiring, port ?? wiring.BUSYBAR_PORT, support);
    log(
      `Listening on ${addressesOf(wiring).join(' and ')}. The board is at http://127.0.0.1:${opened.port}/`,
    );
    return opened;
  }

  let station = await open(first);
  let inForce = first;
  let tried = first;
  let lastFailure = '';
  function noteFailure(error: unknown): undefined {
    if (messageOf(error) !== lastFailure) log(messageOf(error));
    lastFailure = messageOf(error);
  }

  /** Returns the settings, if they call for a new station. */
  async function look(): Promise<Config | undefined> {
    await importWaiting(system);
    const loaded = await lookout.look();
    station.offer(loaded);
    if (isSameWiring(loaded.config, tried)) return undefined;
    assertServable({ config: loaded.config, problems: loaded.board.problems });
    await assertListenable(addressesOf(loaded.config), port ?? loaded.config.BUSYBAR_PORT, station.port);
    return loaded.config;
  }

  // Settings that cannot work, such as those of a half-done edit or a port in use, leave the old ones in force.
  while (!stop.aborted) {
    const wanted = await look().catch(noteFailure);
    if (!wanted) {
      await lookout.changed(station.patienceMs());
      continue;
    }
    tried = wanted;
    await station.close();
    const opened = await open(wanted).catch(noteFailure);
    station = opened ?? (await open(inForce));
    if (opened) inForce = wanted;
  }
  await station.close();
}
