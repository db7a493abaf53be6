import { expect, it } from 'vitest';
import { appendLine } from '../../support/replay.ts';
import { fire } from '../../support/replay-agents.ts';
import { createWorld, SECOND } from '../../support/world.ts';

it('is working again when a reply follows an AfterAgent that another hook refused', async () => {
  const world = createWorld();
  const pid = world.spawn();
  const path = `${world.home}/chat.jsonl`;
  const states = [];

  for (const step of ['BeforeAgent', 'reply', 'AfterAgent', 'reply', 'AfterAgent']) {
    world.pass(SECOND);
    if (step === 'reply') appendLine({ path, line: { timestamp: new Date(world.now), type: 'gemini' } });
    else fire(world, 'gemini', { hook_event_name: step, session_id: 'one', transcript_path: path }, pid);
    states.push(...(await world.states()));
  }

  expect(states).toEqual(['working', 'working', 'ready', 'working', 'ready']);
});

it("takes an MCP call's arguments from the transcript, since the hook names only the tool", async () => {
  const world = createWorld();
  const path = `${world.home}/chat.jsonl`;
  const toolCalls = [{ id: 'c1', name: 'mcp_db_query', args: { sql: 'DROP TABLE orders' } }];
  const details = { type: 'mcp', serverName: 'db', toolName: 'query' };
  const pid = world.spawn();
  const hook = (name, fields = {}) =>
    fire(
      world,
      'gemini',
      { hook_event_name: name, session_id: 'one', transcript_path: path, ...fields },
      pid,
    );
  hook('BeforeAgent');

  appendLine({ path, line: { timestamp: new Date(world.now), type: 'gemini', toolCalls } });
  world.pass(SECOND);
  hook('Notification', { notification_type: 'ToolPermission', details });

  expect(await world.only()).toMatchObject({
    detail: 'db: query sql: DROP TABLE orders',
    request: { kind: 'mcp', text: 'mcp_db_query\nsql: DROP TABLE orders' },
  });
});
