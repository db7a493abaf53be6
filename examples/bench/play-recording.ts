// Plays a recording of Claude Code into an installed home in real time, through the installed hook.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { subscriptionsFor } from '../../hooks/claude/subscriptions.ts';
import type { InstalledHome } from '../support/installed-home.ts';

interface RecordingRow {
  t: number;
  kind: 'file' | 'transcript' | 'hook' | 'truth';
  path: string;
  content?: { updatedAt?: number; version: string } | null;
  line?: object;
  payload?: { hook_event_name: string };
  state: string;
}

/** The state that Claude Code's screen showed from the time `at` onwards. */
export interface Label {
  state: string;
  at: number;
}

/** Serialises a value with every time in it, in epoch milliseconds or ISO 8601, moved by `shift` ms. */
function shifted(value: object | undefined, shift: number): string {
  return JSON.stringify(value)
    .replace(/(?<=At":)\d{13}/g, (time) => String(Number(time) + shift))
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) + shift).toISOString());
}

export async function play(name: string, installed: InstalledHome): Promise<Label[]> {
  const text = fs.readFileSync(new URL(`../../test/traces/claude/${name}.jsonl`, import.meta.url), 'utf8');
  const rows = text
    .replaceAll('/home/dev', installed.home)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as RecordingRow);
  const entries = rows.filter(({ content }) => content?.updatedAt);
  const events: string[] = subscriptionsFor(entries[0]?.content?.version ?? '').map(({ event }) => event);
  const agentProcess = spawn('sleep', ['3600']);
  installed.processes.push(agentProcess);
  const pid = agentProcess.pid ?? 0;
  const procStart = installed.system.findProcesses([pid]).get(pid)?.startTicks;
  const env = { ...installed.env, CLAUDE_PID: String(pid), CLAUDE_CODE_ENTRYPOINT: 'cli' };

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
      spawn(installed.system.paths.launcher, ['hook', 'claude'], { env }).stdin.end(JSON.stringify(payload));
  }
  agentProcess.kill();
  return rows.filter(({ kind }) => kind === 'truth').map(({ state, t }) => ({ state, at: start + t }));
}
