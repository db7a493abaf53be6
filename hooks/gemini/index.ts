import { GEMINI_TOOL_RESULT } from './translate.ts';

export { observeGemini as observe } from './observe.ts';
export { geminiResumer as resumer } from './resume.ts';
export { examineGemini as examine, geminiSetup as setup } from './setup.ts';
export { translateGemini as translate } from './translate.ts';

export const toolEvents = [{ name: GEMINI_TOOL_RESULT }];
