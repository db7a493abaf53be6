import path from 'node:path';
import { type Command, Option } from 'commander';
import type { FocusResult } from '../../actions/focus/terminal.ts';
import { goTo, startSession } from '../../actions/go-to.ts';
import { nextSession } from '../../actions/triage.ts';
import { notify } from '../../alerts/notify.ts';
import { Failure, messageOf } from '../../core/base/errors.ts';
import { oneLine } from '../../core/base/text.ts';
import { sessionKey } from '../../core/model/session.ts';
import { bestEffort, statOf, writeAtomically } from '../../core/system/files.ts';
import { type AgentName, isAgentName, SETUPS } from '../../hooks/agents.ts';
import { projectKey } from '../../plugin/draw-menu.ts';
import { detectMenuHost } from '../../render/menu/hosts.ts';
import { translator } from '../../render/words.ts';
import type { Context } from '../context.ts';
import { currentBoard } from '../current-board.ts';
import { findSession } from '../find-session.ts';

export function addFocusCommands(program: Command, { system, terminal }: Context): void {
  /** After a click or a hotkey nobody reads the output, so whatever there is to say also goes into a notification. */
  async function tell(body: string): Promise<void> {
    if (!terminal.isAttended) await notify({ title: 'claudebar', body }, detectMenuHost(system.env), system);
  }

  /** A terminal's limitation is news only once. */
  function isNews(warning: string): boolean {
    const stamp = `${system.paths.cache}/${sessionKey('told', warning)}`;
    if (statOf(stamp)) return false;
    bestEffort(() => writeAtomically(stamp, ''));
    return true;
  }

  async function telling(action: () => Promise<FocusResult | void>): Promise<void> {
    try {
      const { warning, isLimitation } = (await action()) ?? {};
      if (!warning) return;
      terminal.writeError(`claudebar: ${oneLine(warning)}\n`);
      if (!isLimitation || isNews(warning)) await tell(warning);
    } catch (error) {
      await tell(messageOf(error));
      throw error;
    }
  }

  program
    .command('focus <key>')
    .description("go to a session's tab")
    .action((key: string) =>
      telling(async () => {
        const loaded = await currentBoard(system);
        return goTo(findSession(loaded, key), loaded, system);
      }),
    );

  program
    .command('next')
    .description('go to the session that has needed you longest, then to finished ones')
    .action(() =>
      telling(async () => {
        const loaded = await currentBoard(system);
        const session = nextSession(loaded.board);
        if (session) return goTo(session, loaded, system);
        const nothing = translator(loaded.board.language)('nothingNext');
        terminal.write(`${nothing}\n`);
        return loaded.config.ALERT_NOTIFICATIONS ? tell(nothing) : undefined;
      }),
    );

  program
    .command('new [folder]')
    .description('start an agent in your terminal, by default in the most recent project')
    .addOption(
      new Option('--agent <name>', 'by default the first that is installed').choices(Object.keys(SETUPS)),
    )
    .action((folder: string | undefined, { agent }: { agent?: AgentName }) =>
      telling(async () => {
        const loaded = await currentBoard(system);
        const recent = loaded.projects.find(({ dir }) => folder === undefined || projectKey(dir) === folder);
        const dir = recent?.dir ?? (folder && path.resolve(folder));
        if (!dir) throw new Failure('There is no recent project yet; name a folder.');
        const installed = loaded.manifest.hookFiles.map((file) => file.agent).find(isAgentName);
        await startSession(agent ?? installed ?? 'claude', dir, loaded, system);
      }),
    );
}
