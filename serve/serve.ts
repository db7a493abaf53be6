// The part of the daemon that `claudebar serve` asks for: the HTTP listener and the BUSY Bar. Its services
// are restarted when their settings change.
import { readFile } from 'node:fs/promises';
import { type LoadedBoard, readBoard } from '../board/read.ts';
import type { Relay } from '../bridge/relay.ts';
import { lazy } from '../core/base/lazy.ts';
import { serialQueue } from '../core/base/queue.ts';
import { oneLine } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { memoryCache } from '../core/system/cache.ts';
import { ownCommand } from '../core/system/own-command.ts';
import type { PartSupport } from './daemon/parts.ts';
import { assertListenable } from './http/listen.ts';
import { PAGE_BUNDLE } from './page/bundle-name.ts';
import { openServices, type ServeSupport, type Services } from './services.ts';
import { addressesOf, needsNoRestart } from './settings.ts';
import { assertServable } from './validate.ts';

const COMMAND_TIMEOUT_MS = 30_000;

export interface Serving {
  /** Throws if the board's settings are new and cannot work. The old ones then stay in force. */
  update: (loaded: LoadedBoard) => Promise<void>;
  close: () => Promise<void>;
}

type ServingSupport = PartSupport & { relay: () => Relay | undefined };

function supportForServices(support: ServingSupport): ServeSupport {
  const { system, role, watcher, shutDown, relay } = support;
  const { launcher, lib } = system.paths;
  const isCommand = role.kind === 'serve';
  // A request must see what an earlier one stored, so routes do not wait for the watcher to notice it.
  const cache = memoryCache();
  const enqueue = serialQueue();
  return {
    system,
    relay,
    shutDown,
    read: () => enqueue(() => readBoard(system, cache).finally(cache.save)),
    wake: watcher.wake,
    log(line) {
      if (isCommand) role.write(`${oneLine(line)}\n`);
    },
    // Commands run in a child process, which keeps the focus code out of the resident process's memory.
    async runCommand(args) {
      const argv = isCommand ? ownCommand(...args) : ([launcher, ...args] as const);
      const result = await system.run({ argv, timeoutMs: COMMAND_TIMEOUT_MS });
      watcher.invalidate(system.paths.home);
      watcher.wake();
      return result;
    },
    script: lazy(isCommand ? role.readPageScript : () => readFile(`${lib}/${PAGE_BUNDLE}`, 'utf8')),
  };
}

export async function startServing(first: LoadedBoard, daemon: ServingSupport): Promise<Serving> {
  const support = supportForServices(daemon);
  const givenPort = daemon.role.kind === 'serve' ? daemon.role.port : undefined;
  const portFor = (settings: Config): number => givenPort ?? settings.BUSYBAR_PORT;
  async function open(settings: Config): Promise<Services> {
    const opened = await openServices(settings, portFor(settings), support);
    const addresses = addressesOf(settings).join(' and ');
    support.log(`Listening on ${addresses}. The board is at http://127.0.0.1:${opened.port}/`);
    return opened;
  }

  assertServable({ config: first.config, problems: first.board.problems });
  let services = await open(first.config);
  let inForce = first.config;
  let tried = first.config;

  async function restartWith(wanted: Config): Promise<void> {
    tried = wanted;
    await services.close();
    try {
      services = await open(wanted);
      inForce = wanted;
    } catch (error) {
      services = await open(inForce);
      throw error;
    } finally {
      support.wake();
    }
  }

  return {
    async update(loaded) {
      const { config, board } = loaded;
      services.update(loaded);
      if (needsNoRestart(config, tried)) return;
      assertServable({ config, problems: board.problems });
      await assertListenable(addressesOf(config), portFor(config), services.port);
      await restartWith(config);
    },
    close: () => services.close(),
  };
}
