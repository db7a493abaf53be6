import type { Resumer } from '../agent.ts';

export const piResumer: Resumer = {
  command: (id) => ['pi', '--session', id],
  variables: ['PI_CODING_AGENT_DIR'],
};
