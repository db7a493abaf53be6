export { pluginAnswerer as answerer, routeMessage as route } from '../shared/in-process/answering.ts';
export { translateMessage as translate } from '../shared/in-process/translate.ts';
export { observeOpenCode as observe } from './observe.ts';
export { opencodeResumer as resumer } from './resume.ts';
export { examineOpenCode as examine, opencodeSetup as setup } from './setup.ts';
