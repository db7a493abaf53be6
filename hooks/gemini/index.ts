export { observeGemini as observe } from './observe.ts';
export { geminiResumer as resumer } from './resume.ts';
export { examineGemini as examine, geminiSetup as setup } from './setup.ts';
export { GEMINI_TOOL_RESULT as toolEvent, translateGemini as translate } from './translate.ts';
