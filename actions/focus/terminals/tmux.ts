import { shellQuote } from '../../../core/base/shell-quote.ts';
import type { CommandResult } from '../../../core/system/run.ts';
import { inLoginShell } from '../apps.ts';
import type { ProcessLocation } from '../locate.ts';
import { runCommand, type Steps } from '../steps.ts';
import type { FocusContext, Launch, TerminalApp } from '../terminal.ts';

type Server = ['tmux', ...string[]];

/** The start of a command for the session's own tmux server. $TMUX is "socket,pid,index". */
function serverOf(env: ProcessLocation['env']): Server {
  return ['tmux', '-S', env.TMUX?.replace(/,[^,]*,[^,]*$/, '') ?? ''];
}

function* runTmux(env: ProcessLocation['env'], ...args: string[]): Steps<CommandResult> {
  // Users unset TMUX to nest one tmux in another. The default server may then be the wrong one.
  if (!env.TMUX) return { ok: false, stdout: '', stderr: 'TMUX is not set' };
  return yield* runOnServer(serverOf(env), args);
}

function* runOnServer(server: Server, args: string[]): Steps<CommandResult> {
  // tmux takes an argument's final semicolon for the end of the command.
  return yield* runCommand(...server, ...args.map((arg) => arg.replace(/;$/, '\\;')));
}

/** The arguments of `new-window` or `new-session` that say what the window runs. */
function windowFor(launch: Launch, context: Pick<FocusContext, 'shell'>): string[] {
  // tmux expands the folder and the name as formats, in which #(…) would run a command.
  const literal = (text: string): string => text.replaceAll('#', '##');
  const name = launch.name ? ['-n', literal(launch.name)] : [];
  return ['-c', literal(launch.dir), ...name, '--', ...inLoginShell(launch, context)];
}

/**
 * Opens a window on a server that has no client, and starts that server if need be. With no $TMUX it is the default
 * one. Returns the command that attaches to it.
 */
export function* openUnattached(
  launch: Launch,
  env: ProcessLocation['env'],
  context: Pick<FocusContext, 'shell'>,
): Steps<string[] | undefined> {
  // A reboot empties /tmp, and tmux makes its folder of sockets again only for a server that is given by name.
  const name = /\/tmux-\d+\/([^/]+)$/.exec(serverOf(env)[2] ?? '')?.[1];
  const servers: Server[] = env.TMUX ? [serverOf(env)] : [['tmux']];
  if (name) servers.push(['tmux', '-L', name]);
  for (const command of [['new-window'], ['new-session', '-d']]) {
    for (const server of servers) {
      // `new-session` exits 0 even if its server could not start, so the window's id is the proof.
      const { stdout } = yield* runOnServer(server, [
        ...command,
        '-P',
        '-F',
        '#{window_id}',
        ...windowFor(launch, context),
      ]);
      if (stdout.startsWith('@')) return [...server, 'attach'];
    }
  }
  return undefined;
}

function* list<const Field extends string>(
  env: ProcessLocation['env'],
  args: string[],
  fields: Field[],
): Steps<Record<Field, string>[]> {
  const { stdout } = yield* runTmux(env, ...args, '-F', fields.map((field) => `#{${field}}`).join(' '));
  const rows = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
  return rows.map(
    (values) =>
      Object.fromEntries(fields.map((field, index) => [field, values[index] ?? ''])) as Record<Field, string>,
  );
}

type Client = Record<'client_activity' | 'client_pid' | 'client_tty' | 'session_id' | 'pane_id', string>;

/**
 * Lists the server's clients, most recently used first. They are looked up at each click, since the terminal
 * that started the server may be long gone.
 */
function* listClients(env: ProcessLocation['env']): Steps<Client[]> {
  const clients = yield* list(
    env,
    ['list-clients'],
    ['client_activity', 'client_pid', 'client_tty', 'session_id', 'pane_id'],
  );
  return clients
    .filter(({ client_tty }) => client_tty)
    .sort((a, b) => Number(b.client_activity) - Number(a.client_activity));
}

/** What one attached client shows. */
export interface TmuxViewer {
  tty: string;
  pane: string;
  /** When a key was last pressed in it. */
  activeAt: number;
  /** False only if tmux knows that the client's terminal lacks the focus. */
  isFocused: boolean;
  /** tmux's `focus-events` option is on, without which it never knows. */
  tracksFocus: boolean;
}

export function* listViewers(env: ProcessLocation['env']): Steps<TmuxViewer[]> {
  const fields = ['client_tty', 'pane_id', 'client_activity', 'client_flags', 'focus-events', 'pid'] as const;
  const clients = yield* list(env, ['list-clients'], [...fields]);
  return clients
    .filter(({ client_tty, pid }) => client_tty && pid === serverPidOf(env))
    .map((client) => {
      const tracksFocus = client['focus-events'] === '1';
      return {
        tty: client.client_tty,
        pane: client.pane_id,
        activeAt: Number(client.client_activity) * 1000,
        isFocused: !tracksFocus || client.client_flags.split(',').includes('focused'),
        tracksFocus,
      };
    });
}

/** As tmux shows a window: `work:2`, then its pane if it has several, and its name if the user gave it one. */
const WINDOW_FORMAT = '#S:#I#{?#{>:#{window_panes},1},.#P,}#{?automatic-rename,, #W}';

/** Each pane's window, by the pane's id. */
export function* listWindows(env: ProcessLocation['env']): Steps<Map<string, string>> {
  const { stdout } = yield* runTmux(env, 'list-panes', '-a', '-F', `#{pid} #{pane_id} ${WINDOW_FORMAT}`);
  const windows = new Map<string, string>();
  for (const line of stdout.split('\n')) {
    const [pid, pane, ...words] = line.split(' ');
    if (pane && pid === serverPidOf(env)) windows.set(pane, words.join(' '));
  }
  return windows;
}

/** A new server on the same socket gives out the same pane ids again, and only its pid tells it apart. */
function serverPidOf(env: ProcessLocation['env']): string | undefined {
  return env.TMUX?.split(',').at(-2);
}

/** Lists the process's pane once for each tmux session that its window is linked into. */
function* listViews({ env, tty }: ProcessLocation): Steps<Record<'pane_id' | 'session_id', string>[]> {
  const panes = yield* list(env, ['list-panes', '-a'], ['pane_id', 'pane_tty', 'session_id', 'pid']);
  const byTty = panes.filter(({ pane_tty }) => pane_tty === tty);
  if (byTty.length > 0) return byTty;
  return panes.filter(({ pane_id, pid }) => pane_id === env.TMUX_PANE && pid === serverPidOf(env));
}

export const tmux: TerminalApp = {
  name: 'tmux',
  process: /(^|\/)tmux(: server)?$/,
  matchesEnv: (env) => env.TMUX !== undefined,
  *focus(location, context) {
    const { env } = location;
    if (!env.TMUX) return { shown: false };
    const views = yield* listViews(location);
    const clients = yield* listClients(env);
    const client =
      clients.find(({ session_id }) => views.some((view) => view.session_id === session_id)) ?? clients[0];
    const view = views.find(({ session_id }) => session_id === client?.session_id) ?? views[0];
    if (!view)
      return { shown: false, warning: "The session's tmux pane is gone, or tmux is not on the PATH." };

    const target = `${view.session_id}:.${view.pane_id}`;
    if (!client) {
      const argv = [...serverOf(env), 'attach', '-t', view.pane_id];
      yield* runTmux(env, 'select-window', '-t', target);
      yield* runTmux(env, 'select-pane', '-t', target);
      if (yield* context.openWindow({ dir: context.userHome, argv })) return { shown: true };
      return {
        shown: false,
        warning: `No terminal is attached to that tmux server. Run: ${argv.map(shellQuote).join(' ')}`,
      };
    }
    const switched = yield* runTmux(env, 'switch-client', '-c', client.client_tty, '-t', target);
    if (!switched.ok)
      return { shown: false, warning: `tmux could not switch to the pane: ${switched.stderr}` };
    return { ...(yield* context.focusProcess(Number(client.client_pid))), shown: true };
  },
  *isInFront(location, context) {
    const [view] = yield* listViews(location);
    for (const client of yield* listClients(location.env)) {
      if (client.pane_id === view?.pane_id && (yield* context.isProcessInFront(Number(client.client_pid))))
        return true;
    }
    return false;
  },
  *open(launch, env, context) {
    const [client] = yield* listClients(env);
    if (!client) return false;
    const { ok } = yield* runTmux(
      env,
      'new-window',
      '-t',
      `${client.session_id}:`,
      ...windowFor(launch, context),
    );
    if (ok) yield* context.focusProcess(Number(client.client_pid));
    return ok;
  },
};
