export { observeCursor as observe } from './observe.ts';
export { cursorResumer as resumer } from './resume.ts';
export { examineCursor as examine, cursorSetup as setup } from './setup.ts';
export { translateCursor as translate } from './translate.ts';
