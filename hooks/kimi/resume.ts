import type { Resumer } from '../agent.ts';

export const kimiResumer: Resumer = {
  command: (id) => ['kimi', '--session', id],
  variables: ['KIMI_CODE_HOME'],
  keepsPermissions: true,
};
