import type { Resumer } from '../agent.ts';

export const codexResumer: Resumer = {
  command: (id) => ['codex', 'resume', id],
  variables: ['CODEX_HOME'],
};
