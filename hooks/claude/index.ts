export { claudeAnswerer as answerer } from './answering/deliver.ts';
export { routeClaude as route } from './answering/route.ts';
export { CLAUDE_CONFIG_VARIABLE as observerVariable } from './config-dirs.ts';
export { observeClaude as observe } from './observe.ts';
export { claudeResumer as resumer } from './resume.ts';
export { examineClaude as examine, claudeSetup as setup } from './setup.ts';
export { translateClaude as translate } from './translate.ts';
