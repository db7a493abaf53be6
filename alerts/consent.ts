// A script that addresses a terminal has macOS ask for consent in the name of the app that started this process.
// The user expects that of a menu host, or of the terminal that a command runs in. The daemon has neither, and
// would ask in the name of whatever once started it.
import type { System } from '../core/system/system.ts';
import type { MenuHost } from '../render/menu/hosts.ts';

/** The system with which to check which tab is in front: one that runs no AppleScript, if this process may not. */
export function forFrontCheck(menuHost: MenuHost | undefined, system: System): System {
  if (menuHost !== undefined || system.env.TERM !== undefined) return system;
  const skipped = Promise.resolve({ ok: false, stdout: '', stderr: 'AppleScript was not run' });
  return { ...system, run: (command) => (command.argv[0] === 'osascript' ? skipped : system.run(command)) };
}
