// Transcript lines for tool calls, and the status line of a session in a fake world.
import { called, createWorld, returned, said } from './world.ts';

let calls = 0;

export function used(name, input, toolUseResult) {
  const id = `call-${calls++}`;
  return [called(id, name, input), returned(id, { toolUseResult })];
}

export const edited = (filePath, lines = ['+new', '-old']) =>
  used('Edit', { file_path: filePath }, { filePath, structuredPatch: [{ lines }] });

export function ran(command, exitCode = 0) {
  if (exitCode === 0) return used('Bash', { command }, { stdout: '' });
  const id = `call-${calls++}`;
  const result = { type: 'tool_result', tool_use_id: id, is_error: true, content: '' };
  return [called(id, 'Bash', { command }), said([result], { toolUseResult: `Error: Exit code ${exitCode}` })];
}

export const begin = (session, prompt = 'go on') => session.work(prompt).append(said(prompt));

export async function statusLine(world, session, fields = {}) {
  world.input = JSON.stringify({ session_id: session.id, transcript_path: session.transcript, ...fields });
  return (await world.cli('statusline')).out.replace(/\n$/, '').split('\n');
}

export const TURN_END = { type: 'system', subtype: 'turn_duration' };

/** A world with one Claude Code session that has begun a turn. */
export function startedTurn(env = {}) {
  const world = createWorld({ env: { NO_COLOR: '1', ...env } });
  const session = begin(world.claude());
  return {
    world,
    session,
    line: async () => (await statusLine(world, session))[0],
    menu: async () => (await world.cli('menu')).out,
  };
}
