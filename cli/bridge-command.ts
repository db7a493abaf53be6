import type { Command } from 'commander';
import { importBridge } from '../bridge/sandbox/import.ts';
import { runRelay } from '../bridge/sandbox/relay.ts';
import { Failure } from '../core/errors.ts';
import { nudge } from '../core/nudge.ts';
import { findBridge, NO_BRIDGE } from '../core/sandbox.ts';
import type { Context } from './context.ts';

export function addBridgeCommand(program: Command, { system }: Context): void {
  const bridge = program.command('bridge').description('carry sessions from sandboxes to the board');

  bridge
    .command('import')
    .description('on the host: read and empty ~/.claude-signals')
    .option('--quick', 'as the menu does: leave files that are still being written, and do not refresh it')
    .action(async ({ quick }: { quick?: boolean }) => {
      const { isUrgent, isEmpty } = await importBridge(system, { quick });
      if (isUrgent && !quick) await nudge(system);
      if (!isEmpty)
        throw new Failure(
          `${system.paths.bridge} could not be emptied; stop the sandbox that is filling it.`,
        );
    });

  bridge
    .command('relay')
    .description('in a sandbox: send its sessions until the last one ends (hooks start this)')
    .action(async () => {
      const dir = findBridge(system);
      if (!dir) throw new Failure(NO_BRIDGE);
      await runRelay(dir, system);
    });
}
