// The entry that runs on every hook event. Whatever it imports is paid for each time.
import { realSystem } from '../core/system.ts';
import { runHook } from './run-hook.ts';

runHook(process.argv[3] ?? '', realSystem());
