// An installed world for the tests of what happens while the user is away.
import fs from 'node:fs';
import { handleHook } from '../../hooks/run-hook.ts';
import { write } from './files.ts';
import { hostWorld } from './sandbox.ts';
import { SECOND } from './world.ts';

export function awayWorld(options = {}) {
  const world = hostWorld(options);
  const folder = (name) => {
    fs.mkdirSync(`${world.home}/${name}`, { recursive: true });
    return `${world.home}/${name}`;
  };
  return Object.assign(world, {
    /** A Claude Code session with a real folder and transcript, in the middle of a turn. */
    named: (name, more = {}) =>
      world
        .claude({ cwd: folder(name), ...more })
        .append({ type: 'ai-title', aiTitle: `Title of ${name}` })
        .work(),
    /** A session of another agent. `fire` sends it a hook's payload. */
    other(
      agent,
      name,
      { env = {}, process = {}, transcript = '', id = crypto.randomUUID(), isResumed = false } = {},
    ) {
      const pid = world.spawn({ name: agent, ...process });
      const transcript_path = write(`${world.home}/${agent}-${id}.jsonl`, transcript);
      function fire(event, fields = {}) {
        world.pass(10);
        const payload = {
          hook_event_name: event,
          session_id: id,
          cwd: folder(name),
          transcript_path,
          ...fields,
        };
        handleHook(agent, { payload, at: world.now, parentPid: pid }, world.system(env));
      }
      if (isResumed) fire('SessionStart', { source: 'resume' });
      else fire(agent === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit', { prompt: 'go' });
      return { pid, id, fire, kill: () => world.processes.delete(pid) };
    },
    /** Lets time pass under a refresh every 30 seconds, or as often as given. */
    async watchFor(ms, step = 30 * SECOND) {
      await world.board();
      for (let passed = 0; passed < ms; passed += step) {
        world.pass(step);
        await world.board();
      }
    },
    ended: async () =>
      (await world.board()).ended.map(
        ({ project, wasOpen }) => `${project} ${wasOpen ? 'was open' : 'recent'}`,
      ),
    history: async (...flags) => JSON.parse((await world.cli('history', '--json', ...flags)).out),
  });
}
