// Bringing up an app or its window, for terminals to fall back on.
import { shellQuote } from '../../core/base/shell-quote.ts';
import type { Place } from './locate.ts';
import { type Plan, run } from './steps.ts';
import type { Launch, Result, Scene } from './terminal.ts';
import { isWindowInFront, raiseWindow } from './windows.ts';

/** macOS is the only system that sets the variable. */
export function isOnMac({ env }: Pick<Place, 'env'>, { platform }: Scene): boolean {
  return platform === 'darwin' || env.__CFBundleIdentifier !== undefined;
}

/** The nearest macOS app above the session. */
export function appOf({ ancestors }: Place): string | undefined {
  return ancestors.map(({ command }) => /^\/.+?\.app(?=\/)/.exec(command)?.[0]).find(Boolean);
}

export function* activate(bundleId: string | undefined): Plan<boolean> {
  return bundleId !== undefined && /^\w[\w.-]*$/.test(bundleId) && (yield* run('open', '-b', bundleId)).ok;
}

export function* raiseApp(bundleId: string | undefined, place: Place, scene: Scene): Plan<Result> {
  return isOnMac(place, scene)
    ? { shown: yield* activate(bundleId) }
    : yield* raiseWindow(place, scene.session.title);
}

/** The best safe thing when the tab cannot be selected: the app comes up with its tabs as they were. */
export function* raiseAppOnly(
  bundleId: string | undefined,
  place: Place,
  scene: Scene,
  warning: string,
): Plan<Result> {
  return { shown: (yield* raiseApp(bundleId, place, scene)).shown, warning };
}

export function* isAppInFront(bundleId: string): Plan<boolean> {
  const front = yield* run('lsappinfo', 'front');
  return (
    front.ok &&
    (yield* run('lsappinfo', 'info', '-only', 'bundleid', front.stdout.trim())).stdout.includes(
      `"${bundleId}"`,
    )
  );
}

export function* isAppOrWindowInFront(bundleId: string, place: Place, scene: Scene): Plan<boolean> {
  return isOnMac(place, scene) ? yield* isAppInFront(bundleId) : yield* isWindowInFront(place);
}

export function* openUrl(url: string, place: Place, scene: Scene): Plan<boolean> {
  return (yield* run(isOnMac(place, scene) ? 'open' : 'xdg-open', url)).ok;
}

export function* start(argv: [string, ...string[]], cwd?: string): Plan<boolean> {
  return (yield { argv, cwd, detached: true }).ok;
}

/** The user's shell knows where the agent is installed, and stays afterwards so that an error can be read. */
export function inLoginShell({ argv }: Launch, { shell }: Scene): string[] {
  return [shell, '-l', '-i', '-c', `${argv.map(shellQuote).join(' ')}; exec ${shellQuote(shell)} -l`];
}

/** Starts a terminal whose command line is the same on both systems. */
export function* startTerminal(
  bundleId: string,
  program: string,
  args: string[],
  scene: Scene,
): Plan<boolean> {
  return yield* start(
    scene.platform === 'darwin' ? ['open', '-n', '-b', bundleId, '--args', ...args] : [program, ...args],
  );
}
