import type { Resumer } from '../agent.ts';

export const antigravityResumer: Resumer = {
  command: (id) => ['agy', '--conversation', id],
  variables: [],
};
