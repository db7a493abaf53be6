import type { Command } from 'commander';
import { readHistory } from '../../board/history/read-history.ts';
import { wrongUsage } from '../../core/base/errors.ts';
import { parseDuration } from '../../core/base/parse-duration.ts';
import { translator } from '../../core/language/languages.ts';
import { refresh } from '../../plugin/refresh.ts';
import { renderHistoryJson } from '../../render/history/json.ts';
import { renderHistory } from '../../render/history/text.ts';
import type { Context } from '../context.ts';

export function addHistoryCommand(program: Command, { system, terminal }: Context): void {
  program
    .command('history')
    .description('tell what each session has finished or failed at, and how long it waited for you')
    .option('--since <time>', 'how far back to go, such as 2h or 3d', '24h')
    .option('--json', 'as JSON')
    .action(async ({ since, json }: { since: string; json?: boolean }) => {
      const length = parseDuration(since, 'm');
      if (length === undefined)
        throw wrongUsage(`"${since}" is not a time of up to 30 days`, 'give one such as 2h or 3d');
      const loaded = await refresh('command', system);
      const { board, config } = loaded;
      if (config.BOARD_HISTORY_DAYS === 0 && !json)
        return terminal.write(`${translator(board.language)('historyOff')}\n`);
      const history = readHistory({ from: board.now - length, to: board.now }, loaded, system.paths);
      terminal.write(
        json ? renderHistoryJson(history) : renderHistory(history, board, config, terminal.screen),
      );
    });
}
