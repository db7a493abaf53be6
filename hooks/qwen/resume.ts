import type { Resumer } from '../agent.ts';

export const qwenResumer: Resumer = {
  command: (id) => ['qwen', '--resume', id],
  variables: ['QWEN_HOME', 'QWEN_RUNTIME_DIR'],
};
