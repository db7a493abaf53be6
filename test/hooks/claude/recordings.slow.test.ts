import { describe, expect, it } from 'vitest';
import { recordingsOf, replay } from '../../support/replay.ts';
import { hostOf } from '../../support/sandbox.ts';

const judged = recordingsOf('claude').filter((name) => name !== '12a-headless');

/** States that neither hooks nor the transcript reveal. docs/states.md lists the same. */
const LOST_WITHOUT_REGISTRY = {
  // An approval is noticed only when the command ends: always for a subagent, and for any on older releases.
  '08a-foreground-subagent-permission': ['permission for working'],
  '08d-background-agent-permission': ['permission for working'],
  'v2.1.292-02-permission-approved': ['permission for working'],
  // Another tool's hook holds the dialog back.
  '14f-hook-waits-for-background-agent': ['permission for working'],
  // A ! command fires nothing while it runs.
  '09g-slash-dialog-and-bang': ['ready for working'],
  // No hook is registered until the second turn.
  '16d-settings-edited-live': ['ended for ready', 'ended for working'],
};

describe.each(judged)('%s', (name) => {
  it.each(['linux', 'darwin'])('is right with hooks, registry and transcript on %s', async (platform) => {
    const { readings, wrong } = await replay(name, { platform });

    expect(readings.length).toBeGreaterThan(1);
    expect(wrong).toEqual([]);
  });

  it('is right with no hooks, as for a session that was open before the install', async () => {
    expect((await replay(name, { hooks: false })).wrong).toEqual([]);
  });

  it('is right on the host when it runs in a sandbox', async () => {
    const { readings, wrong } = await replay(name, { viewer: (sandbox) => hostOf(sandbox) });

    expect(wrong).toEqual([]);
    expect(readings.find(({ session }) => session).session.origin).toBe('sbx:box');
  });

  it('is right with no transcript', async () => {
    expect((await replay(name, { transcript: false })).wrong).toEqual([]);
  });

  it('is right without the registry, but for the documented gaps', async () => {
    expect((await replay(name, { registry: false })).wrong).toEqual(LOST_WITHOUT_REGISTRY[name] ?? []);
  });
});

describe.each([
  ['all signals', {}],
  ['no registry', { registry: false }],
  ['a sandbox between', { viewer: (sandbox) => hostOf(sandbox) }],
])('what a row says, with %s', (_, signals) => {
  it.each([
    ['02-permission-approved', 'approval', ['./slow.sh 8']],
    ['05a-ask-user-question', 'question', ['Which database should we use?']],
    ['05b-exit-plan-mode', 'plan', ['1. Fix the typo in greet.js']],
    ['06b-api-401', 'login', ['Invalid API key · Fix external API key']],
    ['08a-foreground-subagent-permission', 'approval', ['./slow.sh 3']],
    ['08d-background-agent-permission', 'approval', ['./slow.sh 3']],
    [
      '08f-two-dialogs',
      'approval',
      [expect.stringMatching(/^Read .*one.txt$/), expect.stringMatching(/^Read .*two.txt$/)],
    ],
    ['17c-plan-limit-reached', 'limit', ["You've hit your 5-hour limit · resets 5:22pm (UTC)"]],
    ['18a-mcp-elicitation', 'form', ['Which region?']],
  ])('%s: %s', async (name, reason, details) => {
    const { readings } = await replay(name, signals);

    const blocked = readings
      .filter(({ truth }) => /permission|waiting|error/.test(truth))
      .map(({ session }) => session);
    expect([...new Set(blocked.map((session) => session.reason))]).toEqual([reason]);
    expect([...new Set(blocked.map(({ detail }) => detail))]).toEqual(details);
  });

  it.each([
    [
      '01-plain-turn',
      {
        title: 'Fix the greeting helper',
        prompt: 'please say hello to the whole team',
        model: 'claude-opus-5-6',
      },
    ],
    ['08c-background-agent', { prompt: 'delegate the job' }],
    ['09a-compact', { prompt: 'please say hello' }],
    ['09b-clear', { title: null, prompt: null }],
    ['09c-rename', { title: 'Billing rewrite', prompt: 'and once more' }],
    ['09d-resume', { title: 'Fix the greeting helper', prompt: 'please say hello', reason: null }],
    ['09i-rename-then-clear', { title: 'Billing rewrite' }],
    ['12b-background-session', { background: true }],
  ])('%s ends as %o', async (name, expected) => {
    const { readings } = await replay(name, signals);

    expect(readings.findLast(({ session }) => session).session).toMatchObject(expected);
  });

  it('marks a background shell with a badge, not as work', async () => {
    const { readings } = await replay('08e-background-bash', signals);

    expect(readings.find(({ note }) => note.includes('shell still running')).session).toMatchObject({
      state: 'ready',
      backgroundShell: true,
    });
    expect(readings.findLast(({ session }) => session).session.backgroundShell).toBe(false);
  });
});

it('names the command for a blocked session that no hook has seen', async () => {
  const { readings } = await replay('02-permission-approved', { hooks: false });

  expect(readings.find(({ truth }) => truth === 'permission').session.detail).toBe('./slow.sh 8');
});
