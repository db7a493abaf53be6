export { observeQwen as observe } from './observe.ts';
export { qwenResumer as resumer } from './resume.ts';
export { examineQwen as examine, qwenSetup as setup } from './setup.ts';
export { TOOL_EVENTS as toolEvents, translateQwen as translate } from './translate.ts';
