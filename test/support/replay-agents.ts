// Replays the other agents' recordings. Hook payloads go to the entries that install registered, and plugin events
// through the plugins' own code.
import fs from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { version1Hooks } from '../../hooks/opencode/version-1.ts';
import { watchVersion2 } from '../../hooks/opencode/version-2.ts';
import { watchPi } from '../../hooks/pi/watch.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { read, write } from './files.ts';
import { appendLine, rowsOf } from './replay.ts';
import { createWorld } from './world.ts';

const FLICKER_MS = 400;

export const fire = (world, agent, payload, parentPid, more = {}) =>
  handleHook(agent, { payload, at: world.now, parentPid, ...more }, world.system());

/** The matchers of the entries that install registered for an event. */
const MATCHERS = {
  json: (text, event) => (JSON.parse(text).hooks[event] ?? []).map(({ matcher }) => matcher),
  toml: (text, event) =>
    parseToml(text).hooks.flatMap((hook) => (hook.event === event ? [hook.matcher] : [])),
};

/** A recording has one process at a time, whose id is in the name of any lock or registry file. */
const OWNED_FILE = /(?<=\/inuse\.|\/sessions\/)\d+(?=\.(?:lock|json)$)/;

function hookPlayer(agent, file) {
  return (world) => {
    const text = read(`${world.home}/${file}`);
    let pid;
    const owner = () => (world.processes.has(pid) ? pid : (pid = world.spawn({ name: agent })));
    return ({ kind, via, payload, path, content }) => {
      if (kind === 'file') {
        const target = path.replace(OWNED_FILE, () => (content ? owner() : pid));
        if (content) write(target, content);
        else fs.rmSync(target, { force: true });
        return stamp(world, target);
      }
      const event = agent === 'copilot' ? via : payload.hook_event_name;
      const subject = payload.tool_name ?? payload.notification_type;
      const matchers = MATCHERS[file.split('.').at(-1)](text, event);
      if (matchers.some((matcher = '.*') => new RegExp(`^(${matcher})$`).test(subject)))
        fire(world, agent, payload, owner(), agent === 'copilot' && { argument: via });
    };
  };
}

/** Dates a file by the world's clock. */
export function stamp(world, file) {
  if (fs.existsSync(file)) fs.utimesSync(file, world.now / 1000, world.now / 1000);
}

function hookSenderFor(world, agent, pid) {
  world.spawn({ pid });
  let at = 0;
  return (message) => {
    at = Math.max(at + 1, world.now);
    fire(world, agent, { ...message, pid, event: { ...message.event, at } }, pid);
  };
}

const PLAYERS = {
  codex: hookPlayer('codex', '.codex/hooks.json'),
  gemini: hookPlayer('gemini', '.gemini/settings.json'),
  copilot: hookPlayer('copilot', '.copilot/hooks/claudebar.json'),
  kimi: hookPlayer('kimi', '.kimi-code/config.toml'),
  qwen: hookPlayer('qwen', '.qwen/settings.json'),

  pi(world) {
    const instances = new Map();
    return ({ payload, ctx }) => {
      if (!instances.has(ctx.pid)) {
        const handlers = {};
        instances.set(ctx.pid, handlers);
        watchPi({ on: (name, handler) => (handlers[name] = handler) }, hookSenderFor(world, 'pi', ctx.pid));
      }
      instances.get(ctx.pid)[payload.type]?.(payload, {
        ...ctx,
        model: { id: ctx.model },
        sessionManager: { getSessionId: () => ctx.sessionId, getSessionName: () => ctx.sessionName },
        getContextUsage: () => ctx.contextUsage,
      });
    };
  },

  opencode(world) {
    let hooks;
    const terminals = new Map();
    return async ({ via, payload, ctx }) => {
      if (via === 'init')
        hooks = version1Hooks(hookSenderFor(world, 'opencode', payload.pid), payload.directory, payload.argv);
      if (via === 'event') await hooks.event({ event: payload });
      if (via === 'hook') await hooks[payload.type]?.(payload.input);
      if (via !== 'tui') return;

      const terminal = Object.assign(terminals.get(ctx.pid) ?? {}, { ctx, id: payload.data?.sessionID });
      terminals.set(ctx.pid, terminal);
      if (payload.type === 'dispose') return terminal.close();
      if (payload.type !== 'init') return terminal.listener({ details: payload });
      const context = {
        location: payload.location,
        ui: { router: { current: () => terminal.ctx.route } },
        data: {
          listen: (listener) => ((terminal.listener = listener), () => {}),
          // OpenCode gives a child session as its own root until it has loaded that session.
          session: { root: (id) => (id === terminal.id ? terminal.ctx.root : undefined) ?? id },
        },
      };
      terminal.close = watchVersion2(context, hookSenderFor(world, 'opencode', ctx.pid));
    };
  },
};

export async function replayAgent(name, { viewer = (world) => world } = {}) {
  const agent = /^[a-z]+/.exec(name)[0];
  const world = createWorld();
  const recorded = rowsOf(agent, name, world);
  world.now = recorded[0].t;
  await world.cli('install', '--agents', agent);
  const play = PLAYERS[agent](world);
  const view = viewer(world);

  const readings = [];
  for (const row of recorded) {
    world.now = row.t;
    if (row.kind === 'transcript') appendLine(row);
    if (row.kind === 'rewind') write(row.path, '');
    if (row.kind === 'transcript') stamp(world, row.path);
    if (row.kind === 'hook' || row.kind === 'file') await play(row);
    // A plugin reports the end of its session. An agent with hooks may not, so its process is ended.
    if (row.state === 'ended' && !/opencode|pi$/.test(agent)) world.processes.clear();
    const sessions = await view.sessions();
    readings.push({ at: row.t, state: sessions.map(({ state }) => state).join(' + ') || 'ended', sessions });
  }
  const changes = withoutRepeats(readings);
  const lasting = changes.filter(({ at }, index) => (changes[index + 1]?.at ?? Infinity) - at > FLICKER_MS);
  return {
    world,
    readings,
    shown: withoutRepeats(lasting),
    labels: recorded.filter(({ kind }) => kind === 'truth'),
  };
}

export const withoutRepeats = (rows) =>
  rows.filter(({ state }, index) => state !== (rows[index - 1]?.state ?? 'ended'));

/** Returns a function that fires the hooks of one Codex session. */
export function codexIn(world, pid, id = crypto.randomUUID(), cwd = '/code/shop') {
  return (event, fields = {}) => {
    world.pass(10);
    fire(world, 'codex', { hook_event_name: event, session_id: id, cwd, ...fields }, pid);
  };
}

/** One session of an agent with hooks. Each thing that it does takes 10 ms. */
export function sessionOf(world, agent, payloadFor, { env = {}, ...process } = {}) {
  const pid = process.pid ?? world.spawn({ name: agent, ...process });
  return {
    pid,
    hook(event, fields = {}, parentPid = pid) {
      world.pass(10);
      const call = {
        payload: { ...payloadFor(event), ...fields },
        at: world.now,
        parentPid,
        argument: event,
      };
      handleHook(agent, call, world.system(env));
    },
    append(file, line) {
      world.pass(10);
      appendLine({ path: file, line: line(world.now) });
      stamp(world, file);
    },
  };
}
