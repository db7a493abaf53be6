// The three questions, put to whichever terminal holds the session.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { activate, appOf, inLoginShell, isOnMac, start } from './apps.ts';
import { findClient, type Trail } from './daemon-client.ts';
import { cwdOf, locate, type Place, processesInTerminals } from './locate.ts';
import { type Plan, run } from './steps.ts';
import { loginsTo } from './remote.ts';
import { type Box, clientsOfBox, openProjectOf } from './sandbox.ts';
import type { Launch, Result, Scene } from './terminal.ts';
import { terminalAt, terminalOf, TERMINALS } from './terminals.ts';
import { appleTerminal } from './terminals/apple-terminal.ts';
import { tabbedWindow } from './terminals/plain.ts';
import { raiseWindow } from './windows.ts';

export type Setting = Pick<Scene, 'platform' | 'config' | 'userHome' | 'shell' | 'session'> & {
  /** The variables of terminals that the user has worked in, most telling first. */
  knownTerminals: Place['env'][];
  /** $TERMINAL. */
  preferredTerminal: string | undefined;
};

export interface Target {
  pid: number;
  env: Place['env'];
  attach: string[] | null;
  client?: Trail;
}

/** A multiplexer can be attached from one of its own panes. */
const MOST_LAYERS = 4;

function sceneOf(setting: Setting, layers = 0): Scene {
  const outer = (): Scene => sceneOf(setting, layers + 1);
  return {
    ...setting,
    *focusProcess(pid) {
      if (layers >= MOST_LAYERS) return { shown: false };
      return yield* focusPlace(yield* locate(pid, setting.platform), outer());
    },
    *isProcessInFront(pid) {
      return layers < MOST_LAYERS && (yield* isPlaceInFront(yield* locate(pid, setting.platform), outer()));
    },
    openWindow: (launch) => planOpen(launch, setting),
  };
}

export function* planFocus({ pid, env, attach, client }: Target, setting: Setting): Plan<Result> {
  const scene = sceneOf(setting);
  if (attach) return yield* attachTo(attach, scene);
  const shownBy = client ? yield* findClient(client, setting.platform) : pid;
  if (shownBy === undefined) {
    return {
      shown: false,
      warning: `It is not clear which terminal has that session, if any: ${client?.program}'s shared daemon does not tell. Start it with --no-daemon to be taken there.`,
    };
  }
  const result = yield* focusPlace(yield* locate(shownBy, setting.platform, env), scene);
  if (result.shown || result.warning) return result;
  return {
    shown: false,
    warning:
      'That session has no terminal that claudebar can reach. Set IDE_CMD or TERMINAL_BUNDLE_ID to open something instead.',
  };
}

function* attachTo(argv: string[], scene: Scene): Plan<Result> {
  const attached = yield* processesInTerminals(new RegExp(`^\\S+ ${argv.slice(-2).join(' ')}$`));
  const existing = attached[0] && (yield* scene.focusProcess(attached[0].pid));
  if (existing?.shown) return existing;
  if (yield* scene.openWindow({ dir: scene.session.cwd, argv })) return { shown: true };
  return {
    shown: false,
    warning: `That session runs in the background. To open it, run: ${argv.map(shellQuote).join(' ')}`,
  };
}

function* focusPlace(place: Place, scene: Scene): Plan<Result> {
  const terminal = yield* terminalAt(place, scene);
  const result = terminal ? yield* terminal.focus(place, scene) : yield* focusUnknownApp(place, scene);
  if (result.shown) return result;
  const { IDE_CMD, TERMINAL_BUNDLE_ID } = scene.config;
  const shown =
    (!terminal && IDE_CMD !== '' && (yield* start([IDE_CMD, scene.session.root]))) ||
    (yield* activate(TERMINAL_BUNDLE_ID || undefined));
  return {
    shown,
    warning:
      result.warning ??
      (shown ? "The session's own terminal was not found, so the one in your settings came up." : undefined),
  };
}

function* focusUnknownApp(place: Place, scene: Scene): Plan<Result> {
  if (!isOnMac(place, scene))
    return yield* place.tty
      ? tabbedWindow(place, scene, 'This terminal')
      : raiseWindow(place, scene.session.title);
  const app = appOf(place);
  const shown =
    (app !== undefined && (yield* run('open', '-a', app)).ok) ||
    (yield* activate(place.env.__CFBundleIdentifier));
  // An app with no tty, such as the desktop one, has no terminal tabs to choose from.
  if (!shown || !place.tty) return { shown };
  return {
    shown,
    isLimitation: true,
    warning: 'claudebar cannot select tabs in that app. Run sessions in tmux to land on the exact pane.',
  };
}

/** An editor's window is found by its folder, which must be the one that the host's own process is in. */
function* focusClient(pid: number, setting: Setting): Plan<Result> {
  const cwd = yield* cwdOf(pid, setting.platform);
  return yield* sceneOf({ ...setting, session: { ...setting.session, cwd, root: cwd } }).focusProcess(pid);
}

/** Being told where the session is counts as having been shown it: nothing more can be done from here. */
export function* planRemoteFocus(name: string, setting: Setting): Plan<Result> {
  const [login, ...others] = yield* loginsTo(name);
  if (login !== undefined && others.length === 0 && (yield* focusClient(login, setting)).shown)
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

export function* planBoxFocus(box: Box, setting: Setting): Plan<Result> {
  const [client, ...others] = yield* clientsOfBox(box.name, setting.platform);
  if (client !== undefined) {
    const result = yield* focusClient(client, setting);
    const warning =
      others.length > 0
        ? 'Several terminals are attached to that sandbox; this is the first.'
        : result.warning;
    if (result.shown) return { shown: true, warning };
  }
  return yield* openProjectOf(box, setting.config.IDE_CMD);
}

export function* planBoxFrontCheck({ name }: Box, setting: Setting): Plan<boolean> {
  const [client, ...others] = yield* clientsOfBox(name, setting.platform);
  return client !== undefined && others.length === 0 && (yield* sceneOf(setting).isProcessInFront(client));
}

export function* planFrontCheck({ pid, env, attach, client }: Target, setting: Setting): Plan<boolean> {
  const shownBy = client ? yield* findClient(client, setting.platform) : pid;
  if (attach || shownBy === undefined) return false;
  return yield* isPlaceInFront(yield* locate(shownBy, setting.platform, env), sceneOf(setting));
}

function* isPlaceInFront(place: Place, scene: Scene): Plan<boolean> {
  const { isInFront } = (yield* terminalAt(place, scene)) ?? {};
  return isInFront !== undefined && (yield* isInFront(place, scene));
}

export function* planOpen(launch: Launch, setting: Setting): Plan<boolean> {
  // Some terminals are opened by typing into them, where a control character would be a key press.
  if (/\p{Cc}/u.test([launch.dir, ...launch.argv].join())) return false;
  const scene = sceneOf(setting, 1);
  const chosen = TERMINALS.find(({ bundleId }) => bundleId === setting.config.TERMINAL_BUNDLE_ID);
  const used = setting.knownTerminals.map((env) => ({ terminal: terminalOf({ ancestors: [], env }), env }));
  const standard = setting.platform === 'darwin' ? appleTerminal : undefined;
  const candidates = [{ terminal: chosen, env: {} }, ...used, { terminal: standard, env: {} }];
  for (const [index, { terminal, env }] of candidates.entries()) {
    const isFirstTry = candidates.findIndex((other) => other.terminal === terminal) === index;
    if (isFirstTry && terminal?.open && (yield* terminal.open(launch, env, scene))) return true;
  }
  for (const program of standard ? [] : [setting.preferredTerminal, 'x-terminal-emulator', 'xterm']) {
    if (program && (yield* start([program, '-e', ...inLoginShell(launch, scene)], launch.dir))) return true;
  }
  return false;
}
