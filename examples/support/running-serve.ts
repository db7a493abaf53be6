// Runs `serve` as a real process in an installed home, with a way to read its CPU time and memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import type { InstalledHome } from './installed-home.ts';

const REPORT_COST = `process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  console.error(JSON.stringify({ cpuMs: (user + system) / 1000, megabytes: process.memoryUsage.rss() / 2 ** 20 }));
});`;

export interface RunningServe {
  url: string;
  cost: () => Promise<{ cpuMs: number; megabytes: number }>;
  stop: () => Promise<unknown>;
}

export async function startServe(
  installed: InstalledHome,
  settings: Record<string, string> = {},
): Promise<RunningServe> {
  fs.writeFileSync(`${installed.home}/cost.cjs`, REPORT_COST);
  const env = { ...installed.env, ...settings, NODE_OPTIONS: `--require ${installed.home}/cost.cjs` };
  const child = spawn(installed.system.paths.launcher, ['serve', '--port', '0'], { env });
  installed.processes.push(child);
  const [greeting] = (await once(createInterface(child.stdout), 'line')) as [string];
  const costs = createInterface(child.stderr);
  return {
    url: /http:\S+(?=\/$)/.exec(greeting)?.[0] ?? '',
    async cost() {
      child.kill('SIGUSR2');
      const [line] = (await once(costs, 'line')) as [string];
      return JSON.parse(line) as { cpuMs: number; megabytes: number };
    },
    stop() {
      child.kill();
      return once(child, 'exit');
    },
  };
}
