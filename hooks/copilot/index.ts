export { observeCopilot as observe } from './observe.ts';
export { copilotResumer as resumer } from './resume.ts';
export { examineCopilot as examine, copilotSetup as setup } from './setup.ts';
export { translateCopilot as translate } from './translate.ts';
