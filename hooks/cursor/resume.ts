import type { Resumer } from '../agent.ts';

export const cursorResumer: Resumer = {
  command: (id) => ['cursor-agent', '--resume', id],
  variables: [],
};
