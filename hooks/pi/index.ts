export { translateMessage as translate } from '../shared/in-process/translate.ts';
export { observeHooksAlone as observe } from '../shared/live-sessions.ts';
export { piResumer as resumer } from './resume.ts';
export { examinePi as examine, piSetup as setup } from './setup.ts';
