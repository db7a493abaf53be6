export { observeAntigravity as observe } from './observe.ts';
export { antigravityResumer as resumer } from './resume.ts';
export { examineAntigravity as examine, antigravitySetup as setup } from './setup.ts';
export { translateAntigravity as translate } from './translate.ts';
