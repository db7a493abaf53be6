import type { Resumer } from '../agent.ts';

export const copilotResumer: Resumer = {
  command: (id) => ['copilot', `--resume=${id}`],
  variables: ['COPILOT_HOME'],
  keepsPermissions: true,
};
