// Measures what answering costs for each of Claude Code's dialogs, through the hook that install registers.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { REQUEST_FILES } from '../../core/store/requests.ts';
import { listDir } from '../../core/system/files.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import { describeTimes, printRow, readMegabytes, run, startDaemon, stopDaemon } from './measure.ts';
import { createPopulatedHome } from './populated-home.ts';

const SAMPLES = 20;
const WAIT_MS = 60_000;

const { installed, first: session } = createPopulatedHome(10, () => 'busy');
const { system } = installed;
const { launcher, requests } = system.paths;

/** /proc's `stat` counts in steps of 10 ms, which is too coarse here. */
function readExactCpuMs(pid: number): number {
  const threads = listDir(`/proc/${pid}/task`).map((id) =>
    fs.readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8'),
  );
  return threads.reduce((sum, stat) => sum + parseInt(stat) / 1e6, 0);
}

function findWaiter(): number | undefined {
  const name = listDir(requests).find((file) => file.endsWith(REQUEST_FILES.waiter));
  return name ? readRunningPid(`${requests}/${name}`, system) : undefined;
}

/** Opens a dialog, runs `meanwhile`, and approves the dialog in the terminal. */
async function timeDialog(
  meanwhile?: (pid: number) => Promise<void>,
): Promise<{ toWait: number; toLeave: number }> {
  const payload = session.payload('PermissionRequest', {
    tool_name: 'Bash',
    tool_input: { command: 'git push' },
  });
  session.register('waiting', Date.now(), 'permission prompt');
  const openedAt = performance.now();
  const hook = run([launcher, 'hook', 'claude', 'wait'], session.env, JSON.stringify(payload));
  let pid: number | undefined;
  while ((pid = findWaiter()) === undefined) await delay(2);
  const toWait = performance.now() - openedAt;
  await run([installed.plugin], installed.env);
  await meanwhile?.(pid);

  const approvedAt = performance.now();
  session.register('busy', Date.now());
  await hook;
  return { toWait, toLeave: performance.now() - approvedAt };
}

async function measureWait(pid: number): Promise<void> {
  const before = readExactCpuMs(pid);
  await delay(WAIT_MS);
  const cpuMs = readExactCpuMs(pid) - before;
  printRow(
    'Processor time in its first minute',
    `${cpuMs.toFixed(0)} ms, or ${((100 * cpuMs) / WAIT_MS).toFixed(2)}% of a core`,
    '',
  );
  printRow('Memory at its peak', `${readMegabytes(pid, 'VmHWM').toFixed(0)} MB`, '50 MB');
}

execFileSync(launcher, ['install', '--no-deps', '--answers'], { env: installed.env });
await startDaemon(installed);
printRow('A waiting hook', 'Result', 'Budget');
console.log('|---|---|---|');
await timeDialog(measureWait);
const samples = [];
for (let sample = 0; sample < SAMPLES; sample++) samples.push(await timeDialog(() => delay(500)));
printRow('From the dialog until it can be answered', describeTimes(samples.map(({ toWait }) => toWait)), '');
printRow(
  'From an approval in the terminal until it has left',
  describeTimes(samples.map(({ toLeave }) => toLeave)),
  '',
);
await stopDaemon(installed);
