import type { Answerer } from '../../agent.ts';

/** The code is imported on use, so that no other command loads the WebSocket library. */
export const codexAnswerer: Answerer = {
  complete: async (...args) => (await import('./complete.ts')).complete(...args),
  deliver: async (...args) => (await import('./deliver.ts')).deliver(...args),
};
