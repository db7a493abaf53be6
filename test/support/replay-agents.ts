// Replays the other agents' recordings. Hook payloads go to the entries that install registered, and plugin events
// through the plugins' own code.
import { version1Hooks } from '../../hooks/opencode/version-1.ts';
import { watchVersion2 } from '../../hooks/opencode/version-2.ts';
import { watchPi } from '../../hooks/pi/watch.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { read } from './files.ts';
import { appendLine, rowsOf } from './replay.ts';
import { createWorld } from './world.ts';

const FLICKER_MS = 400;

export const fire = (world, agent, payload, parentPid, more = {}) =>
  handleHook(agent, { payload, at: world.now, parentPid, ...more }, world.system());

function hookPlayer(agent, file) {
  return (world) => {
    const { hooks } = JSON.parse(read(`${world.home}/${file}`));
    let pid;
    return ({ payload }) => {
      const [group] = hooks[payload.hook_event_name] ?? [];
      if (!world.processes.has(pid)) pid = world.spawn({ name: agent });
      if (group && new RegExp(`^(${group.matcher ?? '.*'})$`).test(payload.tool_name))
        fire(world, agent, payload, pid);
    };
  };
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
    if (row.kind === 'hook') await play(row);
    // A plugin reports the end of its session. An agent with hooks may not, so its process is ended.
    if (row.state === 'ended' && /codex|gemini/.test(agent)) world.processes.clear();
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
