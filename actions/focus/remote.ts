// Going to a session on another computer: the nearest thing here is a terminal that is logged in to it.
import { processesInTerminals } from './locate.ts';
import type { Steps } from './steps.ts';

const TAKES_A_VALUE = /^-[A-Za-z]*[BbcDEeFIiJLlmOoPpQRSWw]$/;

/** "box" for dev@box.example.com. */
function computerIn(destination: string): string {
  const host = destination.replace(/^(ssh:\/\/)?(.*@)?|:\d+$/g, '').toLowerCase();
  return /^[\d.]+$/.test(host) ? host : host.replace(/\..*/, '');
}

/** The `ssh` commands in terminals whose destination has that name, without those that only hold a tunnel. */
export function* loginsTo(name: string): Steps<number[]> {
  const clients = yield* processesInTerminals(/^(\S*\/)?ssh /);
  return clients
    .filter(({ words: [, ...args] }) => {
      const index = args.findIndex(
        (word, at) => !word.startsWith('-') && !TAKES_A_VALUE.test(args[at - 1] ?? ''),
      );
      const isTunnel = args
        .slice(0, index)
        .some((word) => /^-[a-zA-Z]*[NW]/.test(word) && !word.startsWith('-o'));
      return index >= 0 && !isTunnel && computerIn(args[index] ?? '') === computerIn(name);
    })
    .map(({ pid }) => pid);
}
