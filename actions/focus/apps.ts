// Helpers that the terminals share: raising an app or its window, checking what is in front, and launching.
import { shellQuote } from '../../core/base/shell-quote.ts';
import type { ProcessLocation } from './locate.ts';
import { runCommand, type Steps } from './steps.ts';
import type { FocusContext, FocusResult, Launch } from './terminal.ts';
import { isWindowInFront, raiseWindow } from './windows.ts';

/** `__CFBundleIdentifier` counts as proof of macOS, since no other system sets it. */
export function isOnMac({ env }: Pick<ProcessLocation, 'env'>, { platform }: FocusContext): boolean {
  return platform === 'darwin' || env.__CFBundleIdentifier !== undefined;
}

/**
 * The path of the macOS app that the process runs in: the nearest ancestor that matches `known`, or else the
 * nearest that is any app.
 */
export function appOf({ ancestors }: ProcessLocation, known?: RegExp): string | undefined {
  const commands = ancestors.map(({ command }) => command);
  const preferred = commands.filter((command) => known?.test(command));
  return [...preferred, ...commands].map(appRunBy).find(Boolean);
}

/** A tool that only ships inside a bundle, such as Xcode's `make` or a framework's Python, is not an app. */
function appRunBy(command: string): string | undefined {
  const app = /^\/.+?\.app(?=\/)/.exec(command)?.[0];
  if (!app || app.includes('.framework/')) return undefined;
  return /^\/Contents\/(MacOS|Frameworks)\//.test(command.slice(app.length)) ? app : undefined;
}

export function* activate(bundleId: string | undefined): Steps<boolean> {
  return (
    bundleId !== undefined && /^\w[\w.-]*$/.test(bundleId) && (yield* runCommand('open', '-b', bundleId)).ok
  );
}

export function* raiseApp(
  bundleId: string | undefined,
  location: ProcessLocation,
  context: FocusContext,
): Steps<FocusResult> {
  return isOnMac(location, context)
    ? { shown: yield* activate(bundleId) }
    : yield* raiseWindow(location, context);
}

/** The fallback when the tab cannot be selected: raises the app and leaves its tabs as they were. */
export function* raiseAppOnly(
  bundleId: string | undefined,
  location: ProcessLocation,
  context: FocusContext,
  warning: string,
): Steps<FocusResult> {
  return { shown: (yield* raiseApp(bundleId, location, context)).shown, warning };
}

export function* isAppInFront(bundleId: string): Steps<boolean> {
  const front = yield* runCommand('lsappinfo', 'front');
  return (
    front.ok &&
    (yield* runCommand('lsappinfo', 'info', '-only', 'bundleid', front.stdout.trim())).stdout.includes(
      `"${bundleId}"`,
    )
  );
}

export function* isAppOrWindowInFront(
  bundleId: string,
  location: ProcessLocation,
  context: FocusContext,
): Steps<boolean> {
  return isOnMac(location, context) ? yield* isAppInFront(bundleId) : yield* isWindowInFront(location);
}

export function* openUrl(url: string, location: ProcessLocation, context: FocusContext): Steps<boolean> {
  return (yield* runCommand(isOnMac(location, context) ? 'open' : 'xdg-open', url)).ok;
}

export function* startDetached(argv: [string, ...string[]], cwd?: string): Steps<boolean> {
  return (yield { argv, cwd, detached: true }).ok;
}

/**
 * Wraps a command in the user's login shell, whose PATH has the agent. A shell stays open afterwards, so that
 * an error can be read.
 */
export function inLoginShell({ argv }: Launch, { shell }: Pick<FocusContext, 'shell'>): string[] {
  return [shell, '-l', '-i', '-c', `${argv.map(shellQuote).join(' ')}; exec ${shellQuote(shell)} -l`];
}

/** Starts a terminal that takes the same arguments on macOS and on Linux. */
export function* startTerminal(
  bundleId: string,
  program: string,
  args: string[],
  context: FocusContext,
): Steps<boolean> {
  return yield* startDetached(
    context.platform === 'darwin' ? ['open', '-n', '-b', bundleId, '--args', ...args] : [program, ...args],
  );
}
