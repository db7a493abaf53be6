// A "world" is the product in this process, on real files, with a fake clock, process table and command runner.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { inject } from 'vitest';
import { main } from '../../cli/main.ts';
import { pathsFor } from '../../core/system/paths.ts';
import { START_UP_MS } from '../../core/system/terminal-processes.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { throwawayDir, write } from './files.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

export function createWorld({ platform = 'linux', env = {}, homeName = 'home' } = {}) {
  const home = throwawayDir(homeName);
  let nextPid = 100;

  const world = {
    home,
    // The clock starts at the real time, because sweeps compare it with files' ages.
    now: Date.now(),
    env: { HOME: home, LANG: 'en_US.UTF-8', ...env },
    paths: pathsFor(home, env),
    slept: 0,
    processes: new Map(),
    /** Every command that was run, as its argv. */
    commands: [],
    ran: [],
    /** Every process that was started to outlive its caller, with its environment. None really starts. */
    detached: [],
    /** Program name to a function from its arguments to its stdout or outcome. Other programs are missing. */
    programs: {
      claude: () => '2.1.358 (Claude Code)',
      '/bin/rm': (args) => String(execFileSync('/bin/rm', args)),
    },
    questions: [],
    answer: false,
    /** The line that the user types when a command asks in the terminal. Undefined stands for Ctrl+C. */
    typed: undefined,
    isAttended: false,
    input: '',

    system: (extraEnv = {}) => ({
      platform,
      env: { ...world.env, ...extraEnv },
      paths: world.paths,
      applicationsDir: `${home}/system-applications`,
      now: () => world.now,
      ticks: () => world.now - world.slept,
      sleep: async (ms) => world.pass(ms),
      findProcesses: (pids) =>
        new Map(pids.filter((pid) => world.processes.has(pid)).map((pid) => [pid, world.processes.get(pid)])),
      commandLine: (pid) => world.processes.get(pid)?.argv ?? [],
      listTerminalProcesses: () =>
        [...world.processes.values()].filter(
          ({ hasTerminal, startedAt }) => hasTerminal && world.now - startedAt >= START_UP_MS,
        ),
      surroundingsOf: (pid) => world.processes.get(pid)?.surroundings,
      spawnDetached: (argv, detachedEnv) => world.detached.push({ argv, env: detachedEnv }),
      async run(command) {
        const [program, ...args] = command.argv;
        world.ran.push(command);
        world.commands.push(command.argv);
        const result = (await world.programs[program]?.(args, command)) ?? {
          ok: false,
          stderr: `${program}: not found`,
        };
        return typeof result === 'string'
          ? { ok: true, stdout: result, stderr: '' }
          : { stdout: '', stderr: '', ...result };
      },
    }),

    pass(ms) {
      world.now += ms;
    },

    async cli(...args) {
      const result = { code: 0, out: '', err: '' };
      const terminal = {
        isAttended: world.isAttended,
        screen: { columns: 120, colour: false },
        readInput: async () => world.input,
        write: (text) => (result.out += text),
        writeError: (text) => (result.err += text),
        confirm: async (question) => (world.questions.push(question), world.answer),
        ask: async (question) => (world.questions.push(question), world.typed),
      };
      const bundles = async () => new Map(inject('bundles'));
      result.code = await main(args, { system: world.system(), terminal, bundles });
      return result;
    },
    board: async (...flags) => JSON.parse((await world.cli('status', '--json', ...flags)).out),
    sessions: async (...flags) => (await world.board(...flags)).sessions,
    states: async () => (await world.sessions()).map(({ state }) => state),
    async only() {
      const sessions = await world.sessions();
      if (sessions.length !== 1) throw new Error(`expected one session, found ${JSON.stringify(sessions)}`);
      return sessions[0];
    },

    spawn({ pid = nextPid++, ...more } = {}) {
      const start =
        platform === 'linux'
          ? { startTicks: String(world.now + pid), startedAt: world.now }
          : { startedAt: world.now };
      world.processes.set(pid, { pid, parent: 1, name: 'claude', ...start, ...more });
      return pid;
    },

    /** A stand-in for one Claude Code session. Each thing that it does takes 10 ms. */
    claude({
      pid = world.spawn(),
      id = crypto.randomUUID(),
      cwd = `${home}/project`,
      configDir = `${home}/.claude`,
      env = {},
    } = {}) {
      const startedAt = world.now;
      const procStart = world.processes.get(pid).startTicks ?? 'Fri Dec 25 15:19:11 2026';
      const session = {
        pid,
        id,
        transcript: `${configDir}/projects/${cwd.replace(/\W/g, '-')}/${id}.jsonl`,
        registryFile: `${configDir}/sessions/${pid}.json`,
        hook(event, fields = {}) {
          world.pass(10);
          const payload = {
            hook_event_name: event,
            session_id: id,
            cwd,
            transcript_path: session.transcript,
            ...fields,
          };
          const hookEnv = { CLAUDE_PID: String(pid), CLAUDE_CONFIG_DIR: configDir, ...env };
          handleHook('claude', { payload, at: world.now, parentPid: pid }, world.system(hookEnv));
          return session;
        },
        register(status, fields = {}) {
          world.pass(10);
          const times = { startedAt, updatedAt: world.now, statusUpdatedAt: world.now };
          write(session.registryFile, {
            pid,
            procStart,
            sessionId: id,
            cwd,
            kind: 'interactive',
            entrypoint: 'cli',
            status,
            ...times,
            ...fields,
          });
          return session;
        },
        append(...lines) {
          if (!fs.existsSync(session.transcript)) write(session.transcript, '');
          world.pass(10);
          const timestamp = new Date(world.now).toISOString();
          fs.appendFileSync(
            session.transcript,
            lines.map((line) => `${JSON.stringify({ timestamp, cwd, ...line })}\n`).join(''),
          );
          return session;
        },
        work: (prompt = 'fix the tests') => session.hook('UserPromptSubmit', { prompt }).register('busy'),
        finish: () => session.hook('Stop', { background_tasks: [] }).register('idle'),
        ask: (command = 'npm publish') =>
          session
            .hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command } })
            .register('waiting', { waitingFor: 'permission prompt' }),
        question: (question = 'Which one?') =>
          session
            .hook('PermissionRequest', {
              tool_name: 'AskUserQuestion',
              tool_input: { questions: [{ question }] },
            })
            .register('waiting', { waitingFor: 'input needed' }),
        fail: (message = 'API Error: 500') =>
          session
            .hook('StopFailure', { error: 'server_error', last_assistant_message: message })
            .register('idle'),
        kill: () => world.processes.delete(pid),
        key: async () => (await world.sessions('--all')).find((found) => found.id === id).key,
      };
      return session;
    },
  };
  return world;
}

export const said = (content, more = {}) => ({ type: 'user', message: { content }, ...more });
export const called = (id, name, input) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', id, name, input }] },
});
export const returned = (id, more = {}) =>
  said([{ type: 'tool_result', tool_use_id: id, content: 'ok' }], more);
