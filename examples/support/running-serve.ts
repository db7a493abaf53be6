// `serve` as a real process on a stage, with a way to read what it has cost.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import type { Stage } from './installed-home.ts';

const REPORT_COST = `process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  console.error(JSON.stringify({ cpuMs: (user + system) / 1000, megabytes: process.memoryUsage.rss() / 2 ** 20 }));
});`;

export interface Served {
  url: string;
  cost: () => Promise<{ cpuMs: number; megabytes: number }>;
  stop: () => Promise<unknown>;
}

export async function startServe(stage: Stage, settings: Record<string, string> = {}): Promise<Served> {
  fs.writeFileSync(`${stage.home}/cost.cjs`, REPORT_COST);
  const env = { ...stage.env, ...settings, NODE_OPTIONS: `--require ${stage.home}/cost.cjs` };
  const child = spawn(stage.system.paths.launcher, ['serve', '--port', '0'], { env });
  stage.processes.push(child);
  const [greeting] = (await once(createInterface(child.stdout), 'line')) as [string];
  const costs = createInterface(child.stderr);
  return {
    url: /http:\S+(?=\/$)/.exec(greeting)?.[0] ?? '',
    async cost() {
      child.kill('SIGUSR2');
      const [line] = (await once(costs, 'line')) as [string];
      return JSON.parse(line) as { cpuMs: number; megabytes: number };
    },
    stop: () => (child.kill(), once(child, 'exit')),
  };
}
