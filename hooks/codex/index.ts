import { CODEX_TOOL_RESULT } from './translate.ts';

export { codexAnswerer as answerer } from './answering/answerer.ts';
export { routeCodex as route } from './answering/route.ts';
export { observeCodex as observe } from './observe.ts';
export { codexResumer as resumer } from './resume.ts';
export { resetCodexPermissions as resetPermissions } from './resume-permissions.ts';
export { examineCodex as examine, codexSetup as setup } from './setup.ts';
export { translateCodex as translate } from './translate.ts';

export const toolEvents = [{ name: CODEX_TOOL_RESULT }];
