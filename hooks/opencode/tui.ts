// OpenCode 2 runs this in each terminal. The plugin's other half, index.js, runs in a shared service that has
// no terminal.
import { openHookSender } from '../shared/in-process/hook-sender.ts';
import { type TuiContext, watchVersion2 } from './version-2.ts';

export default {
  id: 'claudebar.tui',
  setup(context: TuiContext): (() => void) | undefined {
    try {
      return watchVersion2(context, openHookSender('opencode'));
    } catch {
      return undefined;
    }
  },
};
