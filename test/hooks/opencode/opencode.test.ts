import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { watchVersion2 } from '../../../hooks/opencode/version-2.ts';
import { SECOND } from '../../support/world.ts';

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
