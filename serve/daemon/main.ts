// The entry point of the daemon that starts by itself. `serve` and `bridge relay` run it from the CLI.
import { realSystem } from '../../core/system/system.ts';
import { runDaemon } from './daemon.ts';
import { openFailureLog } from './log.ts';

const system = realSystem();
const role = { kind: 'automatic' } as const;

// Nothing shows this process's output, so a crash is logged for doctor.
process.on('uncaughtExceptionMonitor', (error) => openFailureLog(system, role)(error));
void runDaemon(system, role);
