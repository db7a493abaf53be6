// The one refresh: import what sandboxes sent, read the board, and do everything that follows from it.
import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { sendDueAlerts } from '../alerts/alert.ts';
import { type LoadedBoard, readBoard } from '../board/read.ts';
import { performUpkeep } from '../board/upkeep.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { isMenuHostRunning } from '../core/system/menu-refresh.ts';
import type { Paths } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { MENU_HOSTS, type MenuHost } from '../render/menu/hosts.ts';
import { startGlmPollIfDue } from './glm-poll.ts';
import { startReleaseCheckIfDue } from './release-check.ts';

interface Duties {
  /** Where to import from sandboxes. A child process can be given up on if a sandbox floods the bridge. */
  importIn?: 'thisProcess' | 'childProcess';
  /**
   * When to send alerts and renew the GLM meter. `withoutMenu` leaves both to a menu if one is running, since
   * its notifications can be clicked. Such a caller stays running, so it does not wait for them.
   */
  notify?: 'always' | 'withoutMenu';
  checksForRelease?: boolean;
}

/** Every caller reads the board and keeps the store up. This is what each does besides. */
const DUTIES = {
  menu: { importIn: 'childProcess', notify: 'always', checksForRelease: true },
  liveBoard: { importIn: 'thisProcess', notify: 'withoutMenu' },
  serve: { importIn: 'thisProcess', notify: 'withoutMenu' },
  command: { importIn: 'thisProcess' },
  statusLine: {},
  relay: {},
} satisfies Record<string, Duties>;

interface RefreshOptions {
  /** For a caller that has a cache or a watcher of its own. */
  read?: () => Promise<LoadedBoard>;
  /** The menu host that shows the notifications. */
  menuHost?: MenuHost;
}

export async function refresh(
  caller: keyof typeof DUTIES,
  system: System,
  { read = () => readBoard(system), menuHost }: RefreshOptions = {},
): Promise<LoadedBoard> {
  const { importIn, notify, checksForRelease }: Duties = DUTIES[caller];
  if (importIn && isImportDue(system.paths)) await importFromSandboxes(importIn, system);
  const loaded = await read();
  performUpkeep(loaded, system);

  if (notify === 'always') await alertAndPoll(loaded, menuHost, system);
  if (notify === 'withoutMenu' && !MENU_HOSTS.some((host) => isMenuHostRunning(host, system)))
    alertAndPoll(loaded, menuHost, system).catch((error: unknown) =>
      logFailure(system.paths, caller, error, system.now()),
    );
  if (checksForRelease && loaded.board.installed) await startReleaseCheckIfDue(loaded.config, system);
  return loaded;
}

async function alertAndPoll(
  loaded: LoadedBoard,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<void> {
  await sendDueAlerts(loaded, menuHost, system);
  await startGlmPollIfDue(loaded.config, system);
}

/** The service that watches the bridge can miss a change, so a refresh looks too. */
function isImportDue({ bridge, manifest }: Paths): boolean {
  // Without an install, the records may be another tool's.
  if (!existsSync(bridge) || !existsSync(manifest)) return false;
  try {
    accessSync(bridge, constants.W_OK | constants.X_OK);
    return readdirSync(bridge).length > 0;
  } catch {
    // A sandbox can change the folder's mode, which the importer restores.
    return true;
  }
}

async function importFromSandboxes(where: NonNullable<Duties['importIn']>, system: System): Promise<void> {
  const { paths, run, now } = system;
  if (where === 'childProcess') {
    await run({ argv: [paths.launcher, 'bridge', 'import', '--quick'], timeoutMs: 6000 });
    return;
  }
  try {
    // Loaded on use, so that the menu and the status line do not carry the importer.
    const { importBridge } = await import('../bridge/sandbox/import.ts');
    await importBridge(system, { quick: true });
  } catch (error) {
    logFailure(paths, 'bridge import', error, now());
  }
}
