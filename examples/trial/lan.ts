// Computers on a network of their own: each is a stage in a network namespace, with a clock that can be set.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { openStage, type Stage } from '../support/installed-home.ts';

/** The address of this process, on the switch. */
export const SWITCH_ADDRESS = '10.9.0.1';

export interface Computer {
  stage: Stage;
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
  const stage = openStage();
  const address = `10.9.0.${number}`;
  ip(`netns add ${name}`);
  ip(`link add name ${name} type veth peer name lan netns ${name}`);
  ip(`link set ${name} master switch up`);
  ip(`-n ${name} address add ${address}/24 dev lan`);
  ip(`-n ${name} link set lan up`);
  ip(`-n ${name} link set lo up`);

  const clockFile = `${stage.home}/clock`;
  const setClock = (seconds: number): void =>
    fs.writeFileSync(clockFile, `${seconds < 0 ? '' : '+'}${seconds}`);
  setClock(0);
  const env = {
    ...stage.env,
    LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1',
    FAKETIME_TIMESTAMP_FILE: clockFile,
    FAKETIME_CACHE_DURATION: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
  };
  const inside = [`--net=/run/netns/${name}`, stage.system.paths.launcher];
  return {
    stage,
    address,
    setClock,
    now: () => Date.now() + Number(fs.readFileSync(clockFile, 'utf8')) * 1000,
    async run(args, input = '', more = {}) {
      const running = promisify(execFile)('nsenter', [...inside, ...args], { env: { ...more, ...env } });
      running.child.stdin?.end(input);
      return (await running).stdout;
    },
    startServe() {
      const child = spawn('nsenter', [...inside, 'serve'], { env, stdio: 'ignore' });
      stage.processes.push(child);
      return child;
    },
    setLink: (state) => void ip(`link set ${name} ${state}`),
  };
}
