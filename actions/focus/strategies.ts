// The steps that focus a session, check whether it is in front, or open a new terminal. Each finds the right
// terminal, hands the job to its file in terminals/, and holds the fallbacks for when that fails.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { activate, appOf, inLoginShell, isOnMac, startDetached } from './apps.ts';
import { findClient, type LocalSession } from './daemon-client.ts';
import { isTtyYoungerThan, listTerminalProcesses, locate, type ProcessLocation, readCwd } from './locate.ts';
import { findSshLogins } from './remote.ts';
import { findSandboxClients, openProjectOf, type SandboxRef } from './sandbox.ts';
import { runCommand, type Steps } from './steps.ts';
import type { FocusContext, FocusResult, Launch } from './terminal.ts';
import { detectTerminal, terminalOf, TERMINALS } from './terminals.ts';
import { appleTerminal } from './terminals/apple-terminal.ts';
import { raiseTabbedWindow } from './terminals/plain.ts';
import { focusEditorWindow } from './terminals/vscode.ts';
import { raiseWindow } from './windows.ts';

export type FocusSettings = Pick<
  FocusContext,
  'platform' | 'config' | 'userHome' | 'shell' | 'responsibleApp' | 'session' | 'otherTitles'
> & {
  now: number;
  /** The variables of terminals that the user has worked in, in the order in which to try those terminals. */
  knownTerminals: ProcessLocation['env'][];
  /** The value of $TERMINAL. */
  preferredTerminal: string | undefined;
};

export interface FocusTarget {
  session: LocalSession;
  /** The machine's other live sessions. */
  others: LocalSession[];
}

/** Limits how many nested multiplexers are followed, since one can be attached from its own pane. */
const MOST_LAYERS = 4;

export function focusContextOf(settings: FocusSettings, layers = 0): FocusContext {
  const outer = (): FocusContext => focusContextOf(settings, layers + 1);
  return {
    ...settings,
    *focusProcess(pid) {
      if (layers >= MOST_LAYERS) return { shown: false };
      return yield* focusLocation(yield* locate(pid, settings.platform), outer());
    },
    *isProcessInFront(pid) {
      return (
        layers < MOST_LAYERS && (yield* isLocationInFront(yield* locate(pid, settings.platform), outer()))
      );
    },
    openWindow: (launch) => openTerminalWindow(launch, settings),
  };
}

/** Finds where the session is shown, or says why that cannot be known. */
export function* locateSession(
  { session, others }: FocusTarget,
  settings: FocusSettings,
): Steps<ProcessLocation | { warning: string }> {
  const { client, info, hookEvents } = session;
  const pid = client ? yield* findClient(session, others, settings) : info.pid;
  if (pid === undefined) {
    return {
      warning: `It is not clear which terminal has that session, if any: ${client?.program}'s shared daemon does not tell. Start it with ${client?.standaloneFlag} to be taken there.`,
    };
  }
  // A script's row can outlive its terminal, and the next terminal to open gets the same tty.
  const tty = info.script && info.terminal.TTY;
  if (tty && (yield* isTtyYoungerThan(settings.now - (hookEvents.at(-1)?.at ?? settings.now), tty)))
    return { warning: 'The terminal that the script reported from has been closed.' };
  return yield* locate(pid, settings.platform, info.terminal);
}

/** Whether one process shows this session and others, as OpenCode does in tabs of its own. */
function sharesProcess({ session: { info, client }, others }: FocusTarget): boolean {
  return !client && !info.script && others.some((other) => other.info.pid === info.pid);
}

export function* focusLocalSession(target: FocusTarget, settings: FocusSettings): Steps<FocusResult> {
  const context = focusContextOf(settings);
  const { attach, info } = target.session;
  if (attach) return yield* attachTo(attach, context);
  if (info.editor) return yield* focusEditorWindow(info.editor, context);
  const location = yield* locateSession(target, settings);
  if ('warning' in location) return { shown: false, warning: location.warning };
  const result = yield* focusLocation(location, context);
  if (result.shown && !result.warning && sharesProcess(target))
    return { shown: true, warning: 'That terminal has several sessions, and may be showing another one.' };
  if (result.shown || result.warning) return result;
  return {
    shown: false,
    warning:
      'That session has no terminal that claudebar can reach. Set IDE_CMD or TERMINAL_BUNDLE_ID to open something instead.',
  };
}

function* attachTo(argv: string[], context: FocusContext): Steps<FocusResult> {
  const attached = yield* listTerminalProcesses(new RegExp(`^\\S+ ${argv.slice(-2).join(' ')}$`));
  const existing = attached[0] && (yield* context.focusProcess(attached[0].pid));
  if (existing?.shown) return existing;
  if (yield* context.openWindow({ dir: context.session.cwd, argv })) return { shown: true };
  return {
    shown: false,
    warning: `That session runs in the background. To open it, run: ${argv.map(shellQuote).join(' ')}`,
  };
}

function* focusLocation(location: ProcessLocation, context: FocusContext): Steps<FocusResult> {
  const terminal = yield* detectTerminal(location, context);
  const result = terminal
    ? yield* terminal.focus(location, context)
    : yield* focusUnknownApp(location, context);
  if (result.shown) return result;
  const { IDE_CMD, TERMINAL_BUNDLE_ID } = context.config;
  const shown =
    (!terminal && IDE_CMD !== '' && (yield* startDetached([IDE_CMD, context.session.root]))) ||
    (yield* activate(TERMINAL_BUNDLE_ID || undefined));
  return {
    shown,
    warning:
      result.warning ??
      (shown ? "The session's own terminal was not found, so the one in your settings came up." : undefined),
  };
}

function* focusUnknownApp(location: ProcessLocation, context: FocusContext): Steps<FocusResult> {
  if (!isOnMac(location, context))
    return yield* location.tty
      ? raiseTabbedWindow(location, context, 'This terminal')
      : raiseWindow(location, context);
  const app = appOf(location);
  const shown =
    (app !== undefined && (yield* runCommand('open', '-a', app)).ok) ||
    (yield* activate(location.env.__CFBundleIdentifier));
  // An app with no tty, such as the desktop one, has no terminal tabs to choose from.
  if (!shown || !location.tty) return { shown };
  return {
    shown,
    isLimitation: true,
    warning: 'claudebar cannot select tabs in that app. Run sessions in tmux to land on the exact pane.',
  };
}

/**
 * Focuses the terminal of a local `ssh` or `sbx` process. An editor's window is found by its folder, so the
 * process's own folder is used, and never one that the guest sent.
 */
function* focusClient(pid: number, settings: FocusSettings): Steps<FocusResult> {
  const cwd = yield* readCwd(pid, settings.platform);
  return yield* focusContextOf({
    ...settings,
    session: { ...settings.session, cwd, root: cwd },
  }).focusProcess(pid);
}

/** Always reports `shown`: if no terminal is found, naming the other computer is all that can be done. */
export function* focusRemoteSession(name: string, settings: FocusSettings): Steps<FocusResult> {
  const [login, ...others] = yield* findSshLogins(name);
  if (login !== undefined && others.length === 0 && (yield* focusClient(login, settings)).shown)
    return {
      shown: true,
      warning: `That session runs on ${name}; this is your terminal there.`,
      isLimitation: true,
    };
  const why =
    others.length > 0
      ? 'several terminals here are logged in to it'
      : 'no terminal here could be found that is logged in to it';
  return { shown: true, warning: `That session runs on ${name}, and ${why}.` };
}

export function* focusSandboxSession(sandbox: SandboxRef, settings: FocusSettings): Steps<FocusResult> {
  const [client, ...others] = yield* findSandboxClients(sandbox, settings.platform);
  if (others.length > 0) {
    return {
      shown: false,
      warning: `${others.length + 1} terminals are attached to that sandbox, and it is not clear which has that session.`,
    };
  }
  if (client !== undefined) {
    const { shown, warning } = yield* focusClient(client, settings);
    const doubt = 'That sandbox has several sessions, and its one terminal may be showing another.';
    if (shown) return { shown, warning: sandbox.sessionCount > 1 ? doubt : warning };
  }
  return yield* openProjectOf(sandbox, settings.config.IDE_CMD);
}

export function* isSandboxInFront(sandbox: SandboxRef, settings: FocusSettings): Steps<boolean> {
  if (sandbox.sessionCount > 1) return false;
  const [client, ...others] = yield* findSandboxClients(sandbox, settings.platform);
  return (
    client !== undefined && others.length === 0 && (yield* focusContextOf(settings).isProcessInFront(client))
  );
}

export function* isLocalSessionInFront(target: FocusTarget, settings: FocusSettings): Steps<boolean> {
  if (target.session.attach || target.session.info.editor || sharesProcess(target)) return false;
  const location = yield* locateSession(target, settings);
  return !('warning' in location) && (yield* isLocationInFront(location, focusContextOf(settings)));
}

function* isLocationInFront(location: ProcessLocation, context: FocusContext): Steps<boolean> {
  const { isInFront } = (yield* detectTerminal(location, context)) ?? {};
  return isInFront !== undefined && (yield* isInFront(location, context));
}

export function* openTerminalWindow(launch: Launch, settings: FocusSettings): Steps<boolean> {
  // Some terminals are opened by typing into them, where a control character would be a key press.
  if (/\p{Cc}/u.test([launch.dir, ...launch.argv].join())) return false;
  const context = focusContextOf(settings, 1);
  const chosen = TERMINALS.find(({ bundleId }) => bundleId === settings.config.TERMINAL_BUNDLE_ID);
  const used = settings.knownTerminals.map((env) => ({ terminal: terminalOf({ ancestors: [], env }), env }));
  const systemDefault = settings.platform === 'darwin' ? appleTerminal : undefined;
  const candidates = [{ terminal: chosen, env: {} }, ...used, { terminal: systemDefault, env: {} }];
  for (const [index, { terminal, env }] of candidates.entries()) {
    const isFirstTry = candidates.findIndex((other) => other.terminal === terminal) === index;
    if (isFirstTry && terminal?.open && (yield* terminal.open(launch, env, context))) return true;
  }
  for (const program of systemDefault ? [] : [settings.preferredTerminal, 'x-terminal-emulator', 'xterm']) {
    if (program && (yield* startDetached([program, '-e', ...inLoginShell(launch, context)], launch.dir)))
      return true;
  }
  return false;
}
