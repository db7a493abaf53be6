export { observeKimi as observe } from './observe.ts';
export { kimiResumer as resumer } from './resume.ts';
export { examineKimi as examine, kimiSetup as setup } from './setup.ts';
export { translateKimi as translate } from './translate.ts';
