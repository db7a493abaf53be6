import type { Resumer } from '../agent.ts';

export const geminiResumer: Resumer = {
  command: (id) => ['gemini', '--resume', id],
  variables: ['GEMINI_CLI_HOME'],
};
