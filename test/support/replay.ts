// Plays a recording of the real CLI into a fake world, and reads the board wherever its screen was labelled.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { subscriptionsFor } from '../../hooks/claude/subscriptions.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { read, write } from './files.ts';
import { createWorld } from './world.ts';

const TRACES = fileURLToPath(new URL('../traces', import.meta.url));
const SETTLE_MS = 1000;
const MARGIN_MS = 500;

export const recordingsOf = (agent) =>
  fs.readdirSync(`${TRACES}/${agent}`).map((file) => path.basename(file, '.jsonl'));

export const rowsOf = (agent, name, world) =>
  read(`${TRACES}/${agent}/${name}.jsonl`)
    .replaceAll('/home/dev', world.home)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export function appendLine({ path: file, line }) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.appendFileSync(file, `${JSON.stringify(line)}\n`);
}

/** When to read the board: a second after each label, and again just before the next. */
function checkpoints(rows) {
  const truths = rows.filter(({ kind }) => kind === 'truth');
  return truths.flatMap(({ t, state, note }, index) => {
    const from = t + SETTLE_MS;
    const to = truths[index + 1] ? truths[index + 1].t - MARGIN_MS : from;
    return to < from ? [] : [...new Set([from, to])].map((at) => ({ t: at, kind: 'check', state, note }));
  });
}

export async function replay(
  name,
  { registry = true, hooks = true, transcript = true, platform = 'linux', viewer = (world) => world } = {},
) {
  const world = createWorld({ platform });
  const recorded = rowsOf('claude', name, world);
  const entries = recorded.filter(({ content }) => content?.pid);
  const origin = Math.max(...entries.map(({ t, content }) => (content.updatedAt ?? 0) - t));
  const events = subscriptionsFor(entries[0].content.version).map(({ event }) => event);
  const ensureRunning = ({ pid, procStart }) => {
    if (!world.processes.has(pid))
      world.spawn({ pid, ...(platform === 'linux' && { startTicks: procStart }) });
  };

  const view = viewer(world);
  const readings = [];
  for (const row of [...recorded, ...checkpoints(recorded)].sort((a, b) => a.t - b.t)) {
    world.now = origin + row.t;
    if (row.kind === 'file' && row.content) ensureRunning(row.content);
    if (row.kind === 'file' && registry) {
      if (row.content) write(row.path, row.content);
      else fs.rmSync(row.path);
    } else if (row.kind === 'transcript' && transcript) {
      appendLine(row);
    } else if (row.kind === 'hook' && hooks && events.includes(row.payload.hook_event_name)) {
      const [{ content: owner }] = entries
        .filter(({ content }) => content.sessionId === row.payload.session_id)
        .sort((a, b) => Math.abs(a.t - row.t) - Math.abs(b.t - row.t));
      ensureRunning(owner);
      const attended = owner.entrypoint === 'cli' && owner.kind === 'interactive';
      const env = {
        CLAUDE_PID: `${owner.pid}`,
        CLAUDE_CODE_ENTRYPOINT: owner.entrypoint,
        CLAUDE_CODE_SESSION_ATTENDED: attended ? '1' : '0',
      };
      handleHook('claude', { payload: row.payload, at: world.now, parentPid: owner.pid }, world.system(env));
    } else if (row.kind === 'truth' && row.state === 'ended') {
      world.processes.clear();
    } else if (row.kind === 'check') {
      const sessions = await view.sessions();
      const shown = sessions.map(({ state }) => state).join(' + ') || 'ended';
      readings.push({ truth: row.state, note: row.note, shown, session: sessions[0] });
    }
  }
  const wrong = readings
    .filter(({ truth, shown }) => truth !== shown)
    .map(({ truth, shown }) => `${shown} for ${truth}`);
  return { readings, wrong: [...new Set(wrong)] };
}
