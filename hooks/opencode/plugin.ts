// OpenCode 1 loads this plugin and calls `server`. OpenCode 2 loads it too, and rejects it without `setup`.
import { openHookSender } from '../shared/in-process/hook-sender.ts';
import { version1Hooks } from './version-1.ts';
import type { Version1Client } from './version-1-answers.ts';

export default {
  id: 'claudebar',
  server(input?: { directory?: string; client?: Version1Client }): Promise<object> {
    return Promise.resolve(
      version1Hooks(
        openHookSender('opencode'),
        input?.directory ?? process.cwd(),
        process.argv,
        input?.client,
      ),
    );
  },
  setup(): void {},
};
