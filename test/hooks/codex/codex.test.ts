import { describe, expect, it } from 'vitest';
import { write } from '../../support/files.ts';
import { codexIn } from '../../support/replay-agents.ts';
import { createWorld, SECOND } from '../../support/world.ts';

describe('Codex', () => {
  it("shows a subagent's approval on its parent's row after the turn, however many events follow", async () => {
    const world = createWorld();
    const hook = codexIn(world, world.spawn());
    hook('UserPromptSubmit');
    for (const agent_id of ['a', 'b']) hook('SubagentStart', { agent_id });
    hook('Stop');
    hook('PermissionRequest', { agent_id: 'a', tool_name: 'Bash', tool_input: { command: 'make' } });
    for (let call = 0; call < 20; call++)
      hook('PostToolUse', { agent_id: 'b', tool_name: 'Bash', tool_input: { command: 'make' } });
    expect(await world.only()).toMatchObject({ state: 'permission', detail: 'make' });

    hook('SubagentStop', { agent_id: 'a' });
    expect(await world.states()).toEqual(['working']);
    hook('SubagentStop', { agent_id: 'b' });
    expect(await world.only()).toMatchObject({ state: 'ready', since: new Date(world.now).toISOString() });
  });

  it.each([
    [
      'apply_patch',
      { command: '*** Begin Patch\n*** Update File: a.js\n@@\n-old\n+new\n+more\n*** End Patch' },
      { detail: 'apply_patch a.js', request: { kind: 'edit', description: '+2 −1' } },
    ],
    [
      'apply_patch',
      { command: '*** Begin Patch\n*** Delete File: a.js\n*** End Patch' },
      { request: { description: 'deletes a file' } },
    ],
    [
      'mcp__db__query',
      { sql: 'DROP TABLE orders' },
      { detail: 'db: query sql: DROP TABLE orders', request: { kind: 'mcp' } },
    ],
  ])('says what a call of %s would do', async (tool_name, tool_input, expected) => {
    const world = createWorld();

    codexIn(world, world.spawn())('PermissionRequest', { tool_name, tool_input });

    expect(await world.only()).toMatchObject(expected);
  });

  it.each([
    ['Script completed', 'working'],
    ['Script running with cell ID 1', 'permission'],
  ])('after an approval and the output "%s" is %s', async (output, state) => {
    const world = createWorld();
    const transcript_path = `${world.home}/rollout.jsonl`;
    codexIn(world, world.spawn())('PermissionRequest', {
      transcript_path,
      tool_name: 'Bash',
      tool_input: { command: 'serve' },
    });
    world.pass(SECOND);

    const line = {
      timestamp: new Date(world.now),
      ordinal: 9,
      type: 'response_item',
      payload: { type: 'custom_tool_call_output', output },
    };
    write(transcript_path, `${JSON.stringify(line)}\n`);

    expect(await world.states()).toEqual([state]);
  });
});
