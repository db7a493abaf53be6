// Plays a recording of Claude Code onto a stage at its own pace, through the installed hook.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { subscriptionsFor } from '../../hooks/claude/subscriptions.ts';
import type { Stage } from '../support/installed-home.ts';

interface Row {
  t: number;
  kind: 'file' | 'transcript' | 'hook' | 'truth';
  path: string;
  content?: { updatedAt?: number; version: string } | null;
  line?: object;
  payload?: { hook_event_name: string };
  state: string;
}

/** What the screen showed from a time on. */
export interface Label {
  state: string;
  at: number;
}

/** Moves every time, written in either way, by `shift`. */
function shifted(value: object | undefined, shift: number): string {
  return JSON.stringify(value)
    .replace(/(?<=At":)\d{13}/g, (time) => String(Number(time) + shift))
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) + shift).toISOString());
}

export async function play(name: string, stage: Stage): Promise<Label[]> {
  const text = fs.readFileSync(new URL(`../../test/traces/claude/${name}.jsonl`, import.meta.url), 'utf8');
  const rows = text
    .replaceAll('/home/dev', stage.home)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
  const entries = rows.filter(({ content }) => content?.updatedAt);
  const events: string[] = subscriptionsFor(entries[0]?.content?.version ?? '').map(({ event }) => event);
  const agent = spawn('sleep', ['3600']);
  stage.processes.push(agent);
  const pid = agent.pid ?? 0;
  const procStart = stage.system.findProcess([pid]).get(pid)?.startTicks;
  const env = { ...stage.env, CLAUDE_PID: String(pid), CLAUDE_CODE_ENTRYPOINT: 'cli' };

  const start = Date.now();
  const shift = Math.round(
    start - Math.max(...entries.map(({ t, content }) => (content?.updatedAt ?? 0) - t)),
  );
  for (const { t, kind, content, line, payload, path: file } of rows) {
    await delay(start + t - Date.now());
    if (file) fs.mkdirSync(path.dirname(file), { recursive: true });
    if (kind === 'transcript') fs.appendFileSync(file, `${shifted(line, shift)}\n`);
    if (kind === 'file' && content)
      fs.writeFileSync(`${path.dirname(file)}/${pid}.json`, shifted({ ...content, pid, procStart }, shift));
    if (kind === 'hook' && events.includes(payload?.hook_event_name ?? ''))
      spawn(stage.system.paths.launcher, ['hook', 'claude'], { env }).stdin.end(JSON.stringify(payload));
  }
  agent.kill();
  return rows.filter(({ kind }) => kind === 'truth').map(({ state, t }) => ({ state, at: start + t }));
}
