import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { version1Hooks } from '../../../hooks/opencode/version-1.ts';
import { watchVersion2 } from '../../../hooks/opencode/version-2.ts';
import { SECOND } from '../../support/world.ts';

const PATCH = 'Index: a.js\n===\n--- a.js\n+++ a.js\n@@ -1 +1,2 @@\n-old\n+new\n+more\n';
const EDIT = { kind: 'edit', change: { added: 2, removed: 1 }, text: expect.stringMatching(/^--- a\.js\n/) };

describe('OpenCode 1', () => {
  async function sentAfter(...events) {
    const sent = [];
    const hooks = version1Hooks((message) => sent.push(message.event), '/code/shop', ['opencode']);
    const busy = ['session.status', { status: { type: 'busy' } }];
    for (const [type, properties] of [busy, ...events])
      await hooks.event({ event: { type, properties: { sessionID: 'main', ...properties } } });
    return sent.at(-1);
  }
  const part = (fields) => ['message.part.updated', { part: fields }];

  it("takes the last words from the agent's last text, and not from the prompt", async () => {
    const finished = await sentAfter(
      part({ type: 'text', text: 'First I look.', time: { end: 1 } }),
      part({ type: 'text', text: 'Which **one**?', time: { end: 2 } }),
      part({ type: 'text', text: 'a queued prompt' }),
      ['session.status', { status: { type: 'idle' } }],
    );

    expect(finished.lastWords).toMatchObject({ line: 'Which one?', isQuestion: true });
  });

  it('shows an edit as a diff', async () => {
    const permission = { id: 'p', permission: 'edit', patterns: ['a.js'], metadata: { diff: PATCH } };

    expect((await sentAfter(['permission.asked', permission])).ask.request).toMatchObject(EDIT);
  });

  it("takes an MCP call's arguments from the call", async () => {
    const { ask } = await sentAfter(
      part({ type: 'tool', callID: 'c', state: { input: { sql: 'DROP TABLE t' } } }),
      ['permission.asked', { id: 'p', permission: 'db_query', patterns: ['*'], tool: { callID: 'c' } }],
    );

    expect(ask.detail).toBe('db_query sql: DROP TABLE t');
  });
});

describe('OpenCode 2', () => {
  function opened(session) {
    const sent = [];
    let listener;
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const data = {
      listen: (given) => ((listener = given), () => {}),
      session: { root: (id) => id, ...session },
    };
    watchVersion2({ ui: { router: { current: () => ({ sessionID: 'main' }) } }, data }, (message) =>
      sent.push(message),
    );
    return {
      sent,
      asked: () => sent.filter(({ event }) => event.type === 'asked'),
      emit: (type, data) => listener({ details: { type, data } }),
    };
  }

  it("routes a child's request to its parent while OpenCode still calls the child a root", () => {
    const { asked, emit } = opened({});
    emit('session.created', { sessionID: 'child', parentID: 'main' });

    emit('permission.asked', { sessionID: 'child', id: 'p', action: 'shell', resources: ['make'] });

    expect(asked()).toMatchObject([{ id: 'main', event: { actor: 'child' } }]);
  });

  it('has last words, and shows an edit of several files as one diff', () => {
    const { sent, asked, emit } = opened({});
    const files = [{ patch: PATCH }, { patch: PATCH.replaceAll('a.js', 'b.js') }];
    emit('session.execution.started', { sessionID: 'main' });

    emit('permission.asked', { sessionID: 'main', id: 'p', action: 'edit', metadata: { files } });
    emit('session.text.ended', { sessionID: 'main', text: 'Both are changed.' });
    emit('session.execution.succeeded', { sessionID: 'main' });

    expect(asked()[0].event.ask.request).toMatchObject({ ...EDIT, change: { added: 4, removed: 2 } });
    expect(sent.at(-1).event.lastWords).toMatchObject({ line: 'Both are changed.', isQuestion: false });
  });

  it('finds the dialog of a session that is opened at one', () => {
    const { asked } = opened({
      status: () => 'running',
      permission: { list: () => [{ id: 'p', action: 'shell', resources: ['make'] }] },
      form: { list: () => [] },
    });

    vi.advanceTimersByTime(5 * SECOND);

    expect(asked()).toMatchObject([{ id: 'main', event: { ask: { detail: 'make' } } }]);
  });
});
