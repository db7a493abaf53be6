import { describe, expect, it } from 'vitest';
import { recordingsOf } from '../support/replay.ts';
import { replayAgent, withoutRepeats } from '../support/replay-agents.ts';
import { hostOf } from '../support/sandbox.ts';

/** Recordings whose labels follow one of several sessions, or a run that is hidden or fires no hook. */
const UNLABELLED = /two-terminals|codex-(exec|new|hangup)|untrusted|headless/;
const judged = ['codex', 'gemini', 'opencode', 'pi', 'copilot', 'kimi', 'qwen']
  .flatMap(recordingsOf)
  .filter((name) => !UNLABELLED.test(name));

/** Until the first prompt, Codex and Kimi Code say nothing, and Copilot's recordings lack the file that would. */
function expectedStates(name, labels) {
  const isUnannounced = ({ note }, index) =>
    name.startsWith('copilot')
      ? /^(?:started|\/clear)/.test(note)
      : index === 0 && /^(?:codex|kimi)/.test(name);
  const announced = labels.map((label, index) => (isUnannounced(label, index) ? { state: 'ended' } : label));
  return withoutRepeats(announced).map(({ state }) => state);
}

// The labels were taken from the screen and can be seconds away from the agent's signal, so it is the order of
// the states that is compared.
describe.each(judged)('%s', (name) => {
  it.each([
    ['on the host', {}],
    ['from a sandbox', { viewer: (sandbox) => hostOf(sandbox) }],
  ])('goes through the labelled states and no other %s', async (_, options) => {
    const { shown, labels } = await replayAgent(name, options);

    // Kimi Code starts its session at the first prompt, and its turn up to 600 ms later.
    const states = shown.map(({ state }) => state);
    if (name.startsWith('kimi') && states[0] === 'ready') states.shift();
    expect(states).toEqual(expectedStates(name, labels));
  });
});

it.each([
  ...['codex', 'gemini', 'opencode', 'opencode2'].flatMap((agent) => [
    [`${agent}-permission-approved`, 'approval', 'sleep 3; touch made.txt'],
    [`${agent}-question`, 'question', 'Which colour?'],
  ]),
  ...['copilot', 'kimi', 'qwen'].flatMap((agent) => [
    [`${agent}-permission-approved`, 'approval', expect.stringContaining('touch made.txt')],
    [`${agent}-question`, 'question', 'Which colour?'],
    [`${agent}-api-error`, 'login', expect.stringContaining('401')],
  ]),
  ['copilot-subagent-permission', 'approval', 'sleep 3; touch made.txt'],
  ['codex-question-async', 'question', 'Which colour?'],
  ['opencode2-subagent-permission', 'approval', 'sleep 3; touch made.txt'],
  ['pi-permission-approved', 'approval', 'Allow bash? sleep 3; touch made.txt'],
  ['pi-question', 'question', 'Which colour?'],
  ...['codex', 'opencode', 'opencode2', 'pi'].map((agent) => [
    `${agent}-api-error`,
    'login',
    expect.stringContaining('mock failure 401'),
  ]),
  ['gemini-api-error', 'failure', 'mock failure 400'],
])('%s shows its %s as %s', async (name, reason, detail) => {
  const { readings } = await replayAgent(name);

  expect(readings.findLast(({ state }) => /permission|waiting|error/.test(state)).sessions[0]).toMatchObject({
    reason,
    detail,
  });
});

it.each([
  ['codex-plain', { agent: 'codex', title: 'My task', model: 'gpt-6.2-sol', contextPercent: 8 }],
  ['gemini-plain', { agent: 'gemini', prompt: 'zzPLAIN say hello', model: 'gemini-2.5-pro' }],
  ['opencode-plain', { agent: 'opencode', title: 'Mock title', model: 'mock-1', contextPercent: 21 }],
  [
    'opencode2-plain',
    { agent: 'opencode', title: 'Mock title', prompt: 'zzPLAIN say hello', model: 'mock-1' },
  ],
  ['copilot-plain', { agent: 'copilot', prompt: 'zzPLAIN say hello', model: 'mock-1', contextPercent: 32 }],
  ['kimi-plain', { agent: 'kimi', title: 'zzPLAIN say hello', model: 'mock-1' }],
  ['qwen-plain', { agent: 'qwen', prompt: 'zzPLAIN say hello', model: 'mock-1', contextPercent: 21 }],
  ['pi-plain', { agent: 'pi', title: 'My task', model: 'mock-1', contextPercent: 21 }],
])('%s ends as %o', async (name, expected) => {
  const { readings } = await replayAgent(name);

  expect(readings.findLast(({ state }) => state === 'ready').sessions[0]).toMatchObject({
    reason: 'done',
    ...expected,
  });
});

describe.each([
  ['on the host', {}],
  ['from a sandbox', { viewer: (sandbox) => hostOf(sandbox) }],
])('%s', (_, options) => {
  const lastSessionIn = async (name, state) =>
    (await replayAgent(name, options)).readings.findLast((reading) => reading.state === state).sessions[0];

  it.each(['codex', 'gemini', 'opencode', 'opencode2', 'pi', 'copilot', 'kimi', 'qwen'])(
    '%s has its whole requests',
    async (agent) => {
      const approval = await lastSessionIn(`${agent}-permission-approved`, 'permission');
      const question = await lastSessionIn(`${agent}-question`, 'waiting');

      expect(approval.request).toMatchObject({
        kind: 'command',
        text: agent === 'qwen' ? 'touch made.txt; sleep 3' : 'sleep 3; touch made.txt',
      });
      expect(question.request.questions).toMatchObject([
        { question: 'Which colour?', options: [{ label: 'Red' }, { label: 'Blue' }] },
      ]);
    },
  );

  // OpenCode's and Kimi Code's recordings leave out the events that carry their text.
  it.each(['codex', 'gemini', 'pi', 'copilot', 'qwen'])('%s has its last words', async (agent) => {
    expect(await lastSessionIn(`${agent}-plain`, 'ready')).toMatchObject({ message: 'Finished PLAIN.' });
  });
});

it("gives each OpenCode terminal its own session and no other's", async () => {
  const { readings } = await replayAgent('opencode2-two-terminals');

  const prompts = readings.map(({ sessions }) => sessions.map(({ prompt }) => prompt).join(' + '));
  expect([...new Set(prompts)]).toEqual([
    '',
    'zzPLAIN say hello',
    'zzPLAIN say hello + ',
    'zzPLAIN say hello + zzSECOND say hello',
  ]);
  expect(prompts.at(-1)).toBe('zzPLAIN say hello');
});

it('hides codex exec', async () => {
  const { shown } = await replayAgent('codex-exec');

  expect(shown).toEqual([]);
});

it("keeps Codex's limits after its session has gone", async () => {
  const { world } = await replayAgent('codex-tool');

  expect(await world.board()).toMatchObject({
    sessions: [],
    usage: [
      { account: 'Codex', windowMinutes: 300, percent: 12.5 },
      { account: 'Codex', windowMinutes: 10_080, percent: 40 },
    ],
  });
});
