// A fake desktop for a fake world: a process tree for `ps`, and stand-ins for the terminals' own commands.
import { createWorld } from './world.ts';

export const DENIED = { ok: false, stderr: 'execution error: Not authorized to send Apple events. (-1743)' };

export function createDesktop(platform = 'darwin', env = {}) {
  const world = createWorld({ platform, env });
  const tree = [];
  const column = (process, name) =>
    ({ ppid: process.parent, comm: process.command, args: process.args ?? process.command })[name] ??
    process[name];
  const variables = (pid) =>
    Object.entries(tree.find((process) => process.pid === Number(pid))?.env ?? {}).map(
      ([name, value]) => `${name}=${value}`,
    );

  Object.assign(world.programs, {
    ps(args) {
      if (args[0] === 'eww') return ['claude', ...variables(args.at(-1))].join(' ');
      const columns = args.filter((arg) => arg.endsWith('=')).map((arg) => arg.slice(0, -1));
      return tree.map((process) => columns.map((name) => column(process, name)).join(' ')).join('\n');
    },
    cat: ([file]) => variables(/^\/proc\/(\d+)\//.exec(file)?.[1]).join('\0'),
    open: () => '',
    osascript: () => '',
  });

  /** Starts a chain of processes, outermost first, and returns the pid of the last. */
  function start(commands, { tty = 'ttys004', env = {}, args = undefined } = {}) {
    return commands.reduce((parent, command, index) => {
      const pid = world.spawn();
      tree.push({
        pid,
        parent,
        command,
        ...(index === commands.length - 1 ? { tty, env, args } : { tty: '??' }),
      });
      return pid;
    }, 1);
  }

  return {
    world,
    tree,
    start,
    session(env, { under = [], tty = undefined, ...more } = {}) {
      return world.claude({ pid: start([...under, 'claude'], { env, tty }), env, ...more }).work();
    },
    /** The commands that acted rather than queried. An AppleScript is shown as the app that it addresses. */
    actions: () =>
      world.commands
        .filter(([program]) => !['ps', 'cat', 'lsappinfo', 'claude'].includes(program))
        .map((argv) =>
          argv
            .map((arg) => (arg.startsWith('on run') ? `<${/id "(.+?)"/.exec(arg)?.[1] ?? 'notice'}>` : arg))
            .join(' '),
        )
        .filter((line) => !/<notice>|^notify-send/.test(line)),
    focus: async (session) => world.cli('focus', await session.key()),
  };
}
