// The rules of docs/states.md, case by case. Times are in milliseconds.
import { describe, expect, it } from 'vitest';
import { deriveState } from '../../../core/model/derive-state.ts';

const OPENED_AT = 5;
/** Long after the events of a case, so that nothing has "just" happened. */
const LATER = 50_000;

const started = (at) => ({ type: 'started', at, replaces: false });
const prompted = (at) => ({ type: 'prompted', at, prompt: 'fix the tests' });
const interrupted = (at) => ({ type: 'interrupted', at });
const failed = (at) => ({ type: 'failed', at, reason: 'limit', detail: 'API Error: 429' });
const finished = (at, agents = [], shells = 0) => ({ type: 'finished', at, background: { agents, shells } });
const delegated = (at, agent) => ({ type: 'delegated', at, agent });
const returned = (at, agent) => ({ type: 'returned', at, agent });
const answered = (at, call) => ({ type: 'answered', at, actor: null, call });
const ask = (call, reason = 'approval') => ({ reason, call, detail: `about ${call}` });
const asked = (at, call, { reason, ...more } = {}) => ({
  type: 'asked',
  at,
  actor: null,
  ask: ask(call, reason),
  reminder: false,
  ...more,
});

const PLAIN = {
  reason: null,
  detail: null,
  backgroundShell: false,
  wakesAfter: null,
  suspended: false,
  rule: expect.stringMatching(/^\w.+\.$/),
};
const working = (since) => ({ ...PLAIN, state: 'working', since });
const ready = (since) => ({ ...PLAIN, state: 'ready', since });
const done = (since) => ({ ...ready(since), reason: 'done' });
const withShell = (derived) => ({ ...derived, backgroundShell: true });
const error = (since) => ({ ...PLAIN, state: 'error', since, reason: 'limit', detail: 'API Error: 429' });
const permission = (since, call) => ({
  ...PLAIN,
  state: 'permission',
  since,
  reason: 'approval',
  detail: call ? `about ${call}` : null,
});
const waiting = (since, reason, call) => ({ ...permission(since, call), state: 'waiting', reason });

function derive(hookEvents, { now = LATER, ...more } = {}) {
  const nothingElse = { fallbackSince: OPENED_AT, transcriptEvents: [], undecided: [], status: null };
  const { ask: shown, ...derived } = deriveState({ ...nothingElse, hookEvents, ...more }, now);
  expect(shown?.detail ?? null).toBe(derived.state === 'error' ? null : derived.detail);
  return derived;
}

describe('with a registry status', () => {
  const STATUS_AT = 10_000;
  const under = (phase, events, more = {}) => derive(events, { status: { phase, at: STATUS_AT }, ...more });

  describe('an open dialog', () => {
    it.each([
      ['approval', 'approval', permission(STATUS_AT, 'a')],
      ['approval', 'plan', waiting(STATUS_AT, 'plan', 'a')],
      ['approval', 'question', permission(STATUS_AT)],
      ['approval', 'form', permission(STATUS_AT)],
      ['input', 'approval', waiting(STATUS_AT, 'question')],
      ['input', 'plan', waiting(STATUS_AT, 'question')],
      ['input', 'question', waiting(STATUS_AT, 'question', 'a')],
      ['input', 'form', waiting(STATUS_AT, 'form', 'a')],
      ['dialog', 'approval', permission(STATUS_AT, 'a')],
      ['dialog', 'plan', waiting(STATUS_AT, 'plan', 'a')],
      ['dialog', 'question', waiting(STATUS_AT, 'question', 'a')],
      ['dialog', 'form', waiting(STATUS_AT, 'form', 'a')],
    ])('of the kind %s shows a request of the kind %s only if it fits', (phase, reason, expected) => {
      expect(under(phase, [asked(9900, 'a', { reason })])).toEqual(expected);
      expect(under(phase, [], { undecided: [ask('a', reason)] })).toEqual(expected);
    });

    it.each([
      ['approval', permission(STATUS_AT)],
      ['input', waiting(STATUS_AT, 'question')],
      ['dialog', waiting(STATUS_AT, 'question')],
    ])(
      'of the kind %s blocks the session without any request, even after an API error',
      (phase, expected) => {
        expect(under(phase, [])).toEqual(expected);
        expect(under(phase, [failed(10_100)])).toEqual(expected);
      },
    );

    it.each([
      ['the oldest of the recent requests', [asked(9800, 'a'), asked(9900, 'b')], [], 'a'],
      ['the first in the order of the calls', [asked(9800, 'a'), asked(9900, 'b')], ['b', 'a'], 'b'],
      ['a request before a call that made none', [asked(9900, 'b')], ['a'], 'b'],
      ['a request from two seconds before it', [asked(8000, 'a'), asked(9900, 'b')], [], 'a'],
      ['no older request, if there is a recent one', [asked(7999, 'a'), asked(9900, 'b')], ['a', 'b'], 'b'],
      ['the newest of the old requests', [asked(1000, 'a'), asked(2000, 'b'), asked(3000, 'c')], ['a'], 'c'],
      ['a request whose hook came after it', [asked(1000, 'a'), asked(10_100, 'b')], [], 'b'],
      ['no answered request', [asked(9800, 'a'), asked(9900, 'b'), answered(9950, 'a')], [], 'b'],
      ["a subagent's request", [asked(9900, 'a', { actor: 'x' })], [], 'a'],
      ['the first undecided call, not a reminder', [asked(9900, 'r', { reminder: true })], ['a', 'b'], 'a'],
      [
        "a background subagent's request from before the turn's end",
        [prompted(1000), asked(2000, 'a', { actor: 'x' }), finished(3000, ['x'])],
        [],
        'a',
      ],
    ])('shows %s', (_, events, calls, shown) => {
      const undecided = calls.map((call) => ask(call));

      expect(under('approval', events, { undecided })).toEqual(permission(STATUS_AT, shown));
    });
  });

  it.each([
    ['blocks for a moment', 'busy', asked(10_100, 'a'), 11_099, permission(10_100, 'a')],
    ['blocks an idle session too', 'idle', asked(10_100, 'a'), 10_100, permission(10_100, 'a')],
    ['blocks if it is 1 ms newer', 'busy', asked(10_001, 'a'), 10_100, permission(10_001, 'a')],
    ['keeps its kind', 'busy', asked(10_100, 'a', { reason: 'plan' }), 10_100, waiting(10_100, 'plan', 'a')],
    ['is ignored after a second', 'busy', asked(10_100, 'a'), 11_100, working(STATUS_AT)],
    ['is ignored if the status is as new', 'busy', asked(STATUS_AT, 'a'), 10_100, working(STATUS_AT)],
    ['is ignored if the status is newer', 'busy', asked(9900, 'a'), 10_100, working(STATUS_AT)],
    [
      "is ignored if it is a subagent's",
      'busy',
      asked(10_100, 'a', { actor: 'x' }),
      10_100,
      working(STATUS_AT),
    ],
  ])('a request that the status has not confirmed %s', (_, phase, request, now, expected) => {
    expect(under(phase, [prompted(1000), request], { now })).toEqual(expected);
  });

  it('shows the older of two requests that the status has not confirmed', () => {
    const events = [asked(10_100, 'a'), asked(10_110, 'b')];

    expect(under('busy', events, { now: 10_200 })).toEqual(permission(10_100, 'a'));
  });

  it.each([
    ['beats idle', 'idle', [failed(9900)], error(9900)],
    ['beats a background shell', 'shell', [failed(9900)], error(9900)],
    ['beats a picker', 'picker', [failed(9900)], error(9900)],
    ['beats an older busy', 'busy', [failed(10_001)], error(10_001)],
    ['beats a busy of the same moment', 'busy', [failed(STATUS_AT)], error(STATUS_AT)],
    ['gives way to a newer busy', 'busy', [failed(9999)], working(STATUS_AT)],
    ['gives way to the next turn', 'busy', [failed(10_100), prompted(10_200)], working(STATUS_AT)],
    ['is forgotten after the next turn', 'idle', [failed(2000), prompted(3000), finished(4000)], done(4000)],
  ])('an API error %s', (_, phase, events, expected) => {
    expect(under(phase, [prompted(1000), ...events])).toEqual(expected);
  });

  it.each([
    ['without any hook', []],
    ['in a turn', [prompted(9900)]],
    ['after an approval, which fires no hook', [prompted(1000), asked(2000, 'a')]],
    ['after the turn, as with a background subagent', [prompted(1000), finished(10_100, ['x'], 1)]],
  ])('busy is working %s', (_, events) => {
    expect(under('busy', events)).toEqual(working(STATUS_AT));
  });

  it.each([
    ['is working for a moment', 'idle', prompted(10_100), 11_099, working(10_100)],
    ['is working if it is 1 ms newer', 'idle', prompted(10_001), 10_100, working(10_001)],
    ['is working beside a background shell', 'shell', prompted(10_100), 10_100, working(10_100)],
    ['is ignored after a second', 'idle', prompted(10_100), 11_100, ready(STATUS_AT)],
    ['is ignored if the status is as new', 'idle', prompted(STATUS_AT), 10_100, ready(STATUS_AT)],
    ['is over if the status is newer, as after Esc', 'idle', prompted(9900), 10_100, ready(STATUS_AT)],
    ['goes on behind a picker', 'picker', prompted(1000), LATER, working(1000)],
    ['is not working once it has finished', 'idle', finished(10_100), 10_100, done(STATUS_AT)],
  ])('a turn that the status has not confirmed %s', (_, phase, event, now, expected) => {
    expect(under(phase, [event], { now })).toEqual(expected);
  });

  it.each([
    ['since the status, without any hook', 'idle', [], ready(STATUS_AT)],
    ['since the start', 'idle', [started(1000)], ready(1000)],
    ['and done since the end of the turn', 'idle', [prompted(1000), finished(2000)], done(2000)],
    ['and not done after an interrupt', 'idle', [prompted(1000), interrupted(2000)], ready(2000)],
    ['since the status, if a subagent worked on', 'idle', [finished(2000, ['x'])], done(STATUS_AT)],
    ['whatever request was left open', 'idle', [prompted(1000), asked(2000, 'a')], ready(STATUS_AT)],
    ['behind a picker, and keeps its age', 'picker', [finished(2000)], done(2000)],
    ['behind a picker at start-up', 'picker', [], ready(STATUS_AT)],
    ['with a badge for a background shell', 'shell', [finished(2000)], withShell(done(2000))],
    ['without the badge once the shell has ended', 'idle', [finished(2000, [], 1)], done(2000)],
  ])('a free prompt is ready %s', (_, phase, events, expected) => {
    expect(under(phase, events)).toEqual(expected);
  });
});

describe('without a registry status', () => {
  const lasting = asked(2000, 'a', { reason: 'question', lasting: true });
  const bySubagent = asked(2000, 'a', { actor: 'x' });

  it('is ready since it was opened, if nothing has happened', () => {
    expect(derive([])).toEqual(ready(OPENED_AT));
    expect(derive([started(1000)])).toEqual(ready(1000));
  });

  it.each([
    ['a turn that has not ended', [], working(1000)],
    ['a request for approval', [asked(2000, 'a')], permission(2000, 'a')],
    ['a question', [asked(2000, 'a', { reason: 'question' })], waiting(2000, 'question', 'a')],
    ['a plan', [asked(2000, 'a', { reason: 'plan' })], waiting(2000, 'plan', 'a')],
    ['a form', [asked(2000, 'a', { reason: 'form' })], waiting(2000, 'form', 'a')],
    ['a reminder of a dialog', [asked(2000, 'a', { reminder: true })], permission(2000, 'a')],
    ['two requests', [asked(2000, 'a'), asked(3000, 'b')], permission(2000, 'a')],
    ['an answered request', [asked(2000, 'a'), answered(3000, 'a')], working(1000)],
    ['a refused request', [asked(2000, 'a'), interrupted(3000)], ready(3000)],
    ['a lasting question in mid-turn', [lasting], working(1000)],
    ['a lasting question after the turn', [lasting, finished(3000)], waiting(2000, 'question', 'a')],
    ['a finished turn', [finished(2000)], done(2000)],
    ['a background shell', [finished(2000, [], 1)], withShell(done(2000))],
    ['a background subagent', [finished(2000, ['x'], 1)], working(2000)],
    ["a background subagent's return", [finished(2000, ['x']), returned(3000, 'x')], done(3000)],
    ["a background subagent's request", [bySubagent, finished(3000, ['x'])], permission(2000, 'a')],
    ["a foreground subagent's request after the turn", [bySubagent, finished(3000)], done(3000)],
    ['an API error', [failed(2000)], error(2000)],
    ['an API error with a subagent out', [delegated(1500, 'x'), failed(2000)], error(2000)],
    [
      'a request despite an API error',
      [delegated(1500, 'x'), bySubagent, failed(3000)],
      permission(2000, 'a'),
    ],
    ['a prompt after an API error', [failed(2000), prompted(3000)], working(3000)],
  ])('reads %s', (_, events, expected) => {
    expect(derive([prompted(1000), ...events])).toEqual(expected);
  });

  it('shows the request of the first call, whichever hook came first', () => {
    const events = [asked(2000, 'b'), asked(2010, 'a')];

    expect(derive(events, { undecided: [ask('a'), ask('b')] })).toEqual(permission(2010, 'a'));
  });

  it('is not blocked by an undecided call that made no request', () => {
    expect(derive([prompted(1000)], { undecided: [ask('a')] })).toEqual(working(1000));
  });
});

it("merges the hooks' events with the transcript's by time", () => {
  const transcriptEvents = [interrupted(2000)];

  expect(derive([prompted(1000)], { transcriptEvents })).toEqual(ready(2000));
  expect(derive([prompted(3000)], { transcriptEvents })).toEqual(working(3000));
});

describe('after the clock is set back', () => {
  const BEFORE = LATER + 300_000;

  it('keeps what happened before', () => {
    expect(derive([prompted(1000), failed(BEFORE)])).toEqual(error(BEFORE));
    expect(derive([prompted(1000)], { transcriptEvents: [failed(BEFORE)] })).toEqual(error(BEFORE));
    expect(derive([prompted(1000), asked(BEFORE, 'a')])).toEqual(permission(BEFORE, 'a'));
  });

  it.each([[failed(BEFORE)], [asked(BEFORE, 'a')]])('lets a new status of busy overrule %o', (event) => {
    expect(derive([prompted(1000), event], { status: { phase: 'busy', at: 2000 } })).toEqual(working(2000));
  });
});

describe('a reminder', () => {
  const reminder = (at) => asked(at, '?', { reminder: true });

  it.each([
    [finished(2000), done(2000)],
    [interrupted(2000), ready(2000)],
    [failed(2000), error(2000)],
  ])('changes nothing after %o', (end, expected) => {
    const events = [prompted(1000), end, reminder(LATER - 1)];

    expect(derive(events)).toEqual(expected);
    expect(derive(events, { status: { phase: 'idle', at: 2000 } })).toEqual(expected);
  });

  it('does not block a finished turn whose background subagent is still out', () => {
    expect(derive([prompted(1000), finished(2000, ['helper']), reminder(3000)])).toEqual(working(2000));
  });
});

describe('a scheduled wake-up', () => {
  const turn = [prompted(1000), finished(2000)];

  it.each([
    [
      'ends a step of a loop',
      { wakesAt: 62_000, isIntermediateTurn: true },
      { ...ready(2000), wakesAfter: 60_000 },
    ],
    ['leaves another turn done', { wakesAt: 62_000 }, { ...done(2000), wakesAfter: 60_000 }],
    ['lapses a minute late', { wakesAt: 62_000, isIntermediateTurn: true, now: 122_000 }, ready(2000)],
    ['is ignored if no calendar has it', { wakesAt: 1e300 }, done(2000)],
  ])('%s', (_, more, expected) => {
    expect(derive(turn, more)).toEqual(expected);
  });
});

it.each([
  [[prompted(1000)], ready(1000)],
  [[prompted(1000), finished(2000)], done(2000)],
  [[prompted(1000), asked(2000, 'a')], permission(2000, 'a')],
])('a suspended session does not work or wake, and keeps any other state: %o', (events, expected) => {
  expect(derive(events, { isSuspended: true, wakesAt: LATER })).toEqual({ ...expected, suspended: true });
});
