// Simulated computers on a private network. Each is an installed home in its own network namespace, with a
// clock that can be set.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { createInstalledHome, type InstalledHome } from '../support/installed-home.ts';

/** This process's own address on the virtual switch that joins the computers. */
export const SWITCH_ADDRESS = '10.9.0.1';

export interface Computer {
  installed: InstalledHome;
  address: string;
  run: (args: string[], input?: string, env?: Record<string, string>) => Promise<string>;
  startServe: () => ChildProcess;
  setLink: (state: 'up' | 'down') => void;
  setClock: (secondsAhead: number) => void;
  now: () => number;
}

const ip = (line: string): string => execFileSync('ip', line.split(' '), { encoding: 'utf8' });

export function openSwitch(): void {
  if (ip('-o link').includes('state UP')) throw new Error('Run this in a network namespace of its own.');
  fs.mkdirSync('/run/netns', { recursive: true });
  execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', '/run/netns']);
  ip('link add name switch type bridge');
  ip(`address add ${SWITCH_ADDRESS}/24 dev switch`);
  ip('link set switch up');
}

export function addComputer(name: string, number: number): Computer {
  const installed = createInstalledHome();
  const address = `10.9.0.${number}`;
  ip(`netns add ${name}`);
  ip(`link add name ${name} type veth peer name lan netns ${name}`);
  ip(`link set ${name} master switch up`);
  ip(`-n ${name} address add ${address}/24 dev lan`);
  ip(`-n ${name} link set lan up`);
  ip(`-n ${name} link set lo up`);

  const clockFile = `${installed.home}/clock`;
  const setClock = (seconds: number): void =>
    fs.writeFileSync(clockFile, `${seconds < 0 ? '' : '+'}${seconds}`);
  setClock(0);
  const env = {
    ...installed.env,
    LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1',
    FAKETIME_TIMESTAMP_FILE: clockFile,
    FAKETIME_CACHE_DURATION: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
  };
  const nsenterArgs = [`--net=/run/netns/${name}`, installed.system.paths.launcher];
  return {
    installed,
    address,
    setClock,
    now: () => Date.now() + Number(fs.readFileSync(clockFile, 'utf8')) * 1000,
    async run(args, input = '', extraEnv = {}) {
      const running = promisify(execFile)('nsenter', [...nsenterArgs, ...args], {
        env: { ...extraEnv, ...env },
      });
      running.child.stdin?.end(input);
      return (await running).stdout;
    },
    startServe() {
      const child = spawn('nsenter', [...nsenterArgs, 'serve'], { env, stdio: 'ignore' });
      installed.processes.push(child);
      return child;
    },
    setLink(state) {
      ip(`link set ${name} ${state}`);
    },
  };
}
