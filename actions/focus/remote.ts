// A session on another computer cannot be focused from here, so this file finds a terminal logged in there.
import { listTerminalProcesses } from './locate.ts';
import type { Steps } from './steps.ts';

const FLAG_WITH_VALUE = /^-[A-Za-z]*[BbcDEeFIiJLlmOoPpQRSWw]$/;

/** The computer's name in an ssh destination: "laptop" for dev@laptop.example.com. */
function computerNameOf(destination: string): string {
  const address = destination.replace(/^(ssh:\/\/)?(.*@)?|:\d+$/g, '').toLowerCase();
  return /^[\d.]+$/.test(address) ? address : address.replace(/\..*/, '');
}

/** Finds the pids of the `ssh` commands in terminals that connect to the named computer, except tunnels. */
export function* findSshLogins(name: string): Steps<number[]> {
  const clients = yield* listTerminalProcesses(/^(\S*\/)?ssh /);
  return clients
    .filter(({ words: [, ...args] }) => {
      const index = args.findIndex(
        (word, at) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(args[at - 1] ?? ''),
      );
      const isTunnel = args
        .slice(0, index)
        .some((word) => /^-[a-zA-Z]*[NW]/.test(word) && !word.startsWith('-o'));
      return index >= 0 && !isTunnel && computerNameOf(args[index] ?? '') === computerNameOf(name);
    })
    .map(({ pid }) => pid);
}
