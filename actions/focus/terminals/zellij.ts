import { activate } from '../apps.ts';
import { listTerminalProcesses } from '../locate.ts';
import { runCommand } from '../steps.ts';
import type { TerminalApp } from '../terminal.ts';

export const zellij: TerminalApp = {
  name: 'zellij',
  process: /(^|\/)zellij$/,
  matchesEnv: (env) => env.ZELLIJ_SESSION_NAME !== undefined,
  *focus({ env }, context) {
    const name = env.ZELLIJ_SESSION_NAME ?? '';
    const pane = /^\d+$/.exec(env.ZELLIJ_PANE_ID ?? '')?.[0];
    const selected =
      pane !== undefined &&
      !name.startsWith('-') &&
      (yield* runCommand('zellij', '--session', name, 'action', 'focus-pane-id', pane)).ok;
    const paneWarning = selected
      ? undefined
      : 'zellij could not select the pane: it is gone, or zellij is older than 0.44.1.';

    const listed = yield* runCommand('zellij', `--session=${name}`, 'action', 'list-clients');
    if (/^CLIENT_ID.*$/.test(listed.stdout.trim())) {
      const shown = yield* context.openWindow({
        dir: context.userHome,
        argv: ['zellij', 'attach', '--', name],
      });
      return {
        shown,
        warning: shown ? paneWarning : `No terminal shows that zellij session. Run: zellij attach ${name}`,
      };
    }

    // zellij does not tell where its clients are, so they are told apart by their command lines.
    const clients = yield* listTerminalProcesses(/^(\S*\/)?zellij( (?!--server)|$)/);
    const named = clients.filter(({ words }) => words.includes(name));
    const unnamed = clients.filter(
      ({ words }) => !words.some((word) => /^(-s|--session|attach|a)$/.test(word)),
    );
    const [client, ...others] = named.length > 0 ? named : unnamed;
    if (client && (named.length > 0 || others.length === 0)) {
      const outer = yield* context.focusProcess(client.pid);
      return { shown: selected || outer.shown, warning: paneWarning ?? outer.warning };
    }
    const raised = yield* activate(env.__CFBundleIdentifier);
    return {
      shown: selected || raised,
      warning:
        paneWarning ??
        `It is not clear which terminal shows that zellij session. Attach by name: zellij attach ${name}`,
    };
  },
};
