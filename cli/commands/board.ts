// The commands that print the board or a part of it, and the `hook` command.
import { type Command, Option } from 'commander';
import { offersOn } from '../../actions/offers.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { detectLanguage } from '../../core/config/language.ts';
import { loadConfig } from '../../core/config/load.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { VERSION } from '../../core/system/installed-release.ts';
import { hookReplyFor } from '../../hooks/agents.ts';
import { recordStatusInput } from '../../hooks/claude/statusline-input.ts';
import { runHook } from '../../hooks/run-hook.ts';
import { drawMenu } from '../../plugin/draw-menu.ts';
import { drawStatusLine } from '../../plugin/draw-statusline.ts';
import { refresh } from '../../plugin/refresh.ts';
import { demoBoard } from '../../render/demo.ts';
import { renderJson, renderSessionJson } from '../../render/json.ts';
import { featuresOf, MENU_HOSTS, type MenuHost, renderMenu } from '../../render/menu/hosts.ts';
import { menuImages } from '../../render/menu/images.ts';
import { renderTerminal } from '../../render/terminal/board.ts';
import { renderExplanation } from '../../render/terminal/explain.ts';
import { renderSession } from '../../render/terminal/full-text.ts';
import type { Context } from '../context.ts';
import { addSessionArgument } from '../sessions/arguments.ts';
import { findSession } from '../sessions/find.ts';

export function addBoardCommands(program: Command, { system, terminal }: Context): void {
  const hostOption = (): Option =>
    new Option('--host <host>', 'the menu host to write for').choices(MENU_HOSTS);
  const asText = (board: Board, config: Config, json?: boolean): string =>
    json ? renderJson(board) : renderTerminal(board, config, terminal.screen);

  program
    .command('status')
    .description('print the board')
    .option('--json', 'as JSON')
    .option('--all', 'with hidden and dismissed sessions')
    .addOption(new Option('--follow', 'go on, with a line of JSON for each change').implies({ json: true }))
    .action(async (options: { json?: boolean; all?: boolean; follow?: boolean }) => {
      const statusOf = ({ board, config, all }: LoadedBoard): string =>
        asText(options.all ? { ...board, sessions: all } : board, config, options.json);
      if (!options.follow) return terminal.write(statusOf(await refresh('command', system)));
      const { followBoard } = await import('../../plugin/follow.ts');
      let printed = '';
      for await (const loaded of followBoard(system, { until: terminal.outputClosed })) {
        const status = statusOf(loaded);
        if (status !== printed) terminal.write(status);
        printed = status;
      }
    });

  addSessionArgument(program.command('show'))
    .description("print a session's row with its whole request or last message")
    .option('--json', 'as JSON')
    .action(async (_, { json }: { json?: boolean }, { args }: Command) => {
      const loaded = await refresh('command', system);
      const session = findSession(loaded, args.join(' '));
      terminal.write(
        json
          ? renderSessionJson(session)
          : renderSession(session, loaded.board, loaded.config, terminal.screen),
      );
    });

  program
    .command('menu')
    .description("print the board in a menu host's syntax")
    .addOption(hostOption())
    .action(async ({ host }: { host?: MenuHost }) => terminal.write(await drawMenu(host, system)));

  program
    .command('statusline')
    .description("print Claude Code's status line for the session on stdin")
    .option('--tee', 'only record its figures, and copy stdin to stdout for another status line')
    .action(async ({ tee }: { tee?: boolean }) => {
      const input = await terminal.readInput();
      if (tee) recordStatusInput(input, system);
      terminal.write(tee ? input : await drawStatusLine(input, system));
    });

  addSessionArgument(program.command('explain'))
    .description("show the evidence and the rule behind a session's state")
    .action(async (_, __, { args }: Command) => {
      const loaded = await refresh('command', system);
      const session = findSession(loaded, args.join(' '));
      terminal.write(
        renderExplanation(session, loaded.evidence.get(session.key), loaded.config, loaded.board.now),
      );
    });

  program
    .command('demo')
    .description('print a made-up board with every state')
    .option('--json', 'as JSON')
    .addOption(hostOption().conflicts('json'))
    .action(async ({ json, host }: { json?: boolean; host?: MenuHost }) => {
      const { config, problems } = loadConfig(system.paths, system.env);
      const board = { ...demoBoard(system.now()), problems, language: await detectLanguage(config, system) };
      if (!host) return terminal.write(asText(board, config, json));
      const features = featuresOf(host, system.env);
      const extras = {
        agents: [],
        projects: [],
        version: VERSION,
        update: null,
        offers: offersOn('menu', board, config),
        images: await menuImages(board, config, features),
      };
      terminal.write(renderMenu(host, board, config, extras, { features, launcher: system.paths.launcher }));
    });

  program
    .command('hook [agent] [event]')
    .description("record an agent's hook payload from stdin")
    .allowExcessArguments()
    .allowUnknownOption()
    .action((agent: string = '', event?: string) => {
      runHook(agent, event, system);
      terminal.write(hookReplyFor(agent));
    });
}
