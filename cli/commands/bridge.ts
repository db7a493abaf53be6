import type { Command } from 'commander';
import { importBridge } from '../../bridge/sandbox/import.ts';
import { Failure } from '../../core/base/errors.ts';
import { ensureDaemonAndRelay, mayNeedRelay } from '../../core/daemon/start.ts';
import { refreshMenu } from '../../core/system/menu-refresh.ts';
import { NO_BRIDGE } from '../../core/system/sandbox.ts';
import type { Context } from '../context.ts';

export function addBridgeCommand(program: Command, { system }: Context): void {
  const bridge = program.command('bridge').description('carry sessions from sandboxes to the board');

  bridge
    .command('import')
    .description('on the host: read and empty ~/.claude-signals')
    .option('--quick', 'as the menu does: leave files that are still being written, and do not refresh it')
    .action(async ({ quick }: { quick?: boolean }) => {
      const { isUrgent, isEmpty } = await importBridge(system, { quick });
      if (isUrgent && !quick) await refreshMenu(system);
      ensureDaemonAndRelay(system);
      if (!isEmpty)
        throw new Failure(
          `${system.paths.bridge} could not be emptied`,
          'stop the sandbox that is filling it',
        );
    });

  bridge
    .command('relay')
    .description(
      "send the sessions to the sandbox's host, or to the hub, until the last one ends (hooks start this)",
    )
    .action(async () => {
      if (!mayNeedRelay(system)) throw new Failure(NO_BRIDGE);
      await (await import('../../serve/daemon/daemon.ts')).runDaemon(system, { kind: 'relay' });
    });
}
