import type { Resumer } from '../agent.ts';

export const opencodeResumer: Resumer = {
  command: (id) => ['opencode', '--session', id],
  variables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'OPENCODE_CONFIG_DIR'],
};
