import type { Resumer } from '../agent.ts';
import { readOpenedAt } from './client.ts';

export const codexResumer: Resumer = {
  command: (id) => ['codex', 'resume', id],
  variables: ['CODEX_HOME'],
  readOpenedAt: (id, { configDir }) => readOpenedAt(id, configDir),
};
