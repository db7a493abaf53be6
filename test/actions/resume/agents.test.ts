import { expect, it } from 'vitest';
import { write } from '../../support/files.ts';
import { sessionOf } from '../../support/replay-agents.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

const ID = '0199aaaa-bbbb-cccc-dddd-eeeeffff0000';
const PROMPTS = { copilot: 'userPromptSubmitted', kimi: 'TurnStarted', qwen: 'UserPromptSubmit' };

async function afterKill(agent, env = {}) {
  const world = createWorld({ env: { DISPLAY: ':9' } });
  world.programs.xterm = () => '';
  write(`${world.home}/.copilot/session-state/${ID}/events.jsonl`, '');
  const payloadFor = (event) => ({ hook_event_name: event, session_id: ID, sessionId: ID, cwd: world.home });
  const { pid, hook } = sessionOf(world, agent, payloadFor, { env });
  hook(PROMPTS[agent], { prompt: 'fix it', submitted_prompt: 'fix it' });
  await world.board();
  world.processes.delete(pid);
  return world;
}

it.each([
  ['copilot', {}, `env -u COPILOT_HOME copilot '--resume=${ID}'`, true],
  ['kimi', { KIMI_CODE_HOME: '/work' }, `env 'KIMI_CODE_HOME=/work' kimi --session ${ID}`, true],
  ['qwen', {}, `env -u QWEN_HOME -u QWEN_RUNTIME_DIR qwen --resume ${ID}`, false],
])('resumes %s, and says if it keeps its permissions', async (agent, env, command, keepsPermissions) => {
  const world = await afterKill(agent, env);

  expect((await world.cli('resume', '--all', '--dry-run')).out).toBe(`cd ${world.home} && ${command}\n`);
  expect(/^Resumed .*permissions/.test((await world.cli('resume', '--all')).out)).toBe(keepsPermissions);
});

it('sees a Copilot that has the conversation open again, and has not said so', async () => {
  const world = await afterKill('copilot');
  expect((await world.board()).ended).toHaveLength(1);

  world.spawn({ name: 'MainThread', argv: ['/opt/copilot', `--resume=${ID}`], hasTerminal: true });
  world.pass(MINUTE);

  expect((await world.board()).ended).toEqual([]);
});
