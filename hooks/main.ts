// The entry that runs on every hook event. Whatever it imports is paid for each time.
import { nudgeCode } from '../core/nudge.ts';
import { realSystem } from '../core/system.ts';
import { runHook } from './run-hook.ts';

const system = realSystem();
const event = runHook(process.argv[3] ?? '', system);
const blocks = event?.type === 'failed' || (event?.type === 'asked' && !event.reminder);
if (blocks) process.exitCode = nudgeCode(system.paths, system.now());
