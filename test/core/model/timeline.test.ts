import { describe, expect, it } from 'vitest';
import { eventsToKeep, isFromTheFuture, replay } from '../../../core/model/timeline.ts';

const started = { type: 'started', replaces: false };
const prompted = { type: 'prompted', prompt: 'fix the tests' };
const finished = { type: 'finished', background: null };
const interrupted = { type: 'interrupted' };
const failed = { type: 'failed', reason: 'server', detail: 'API Error: 500' };
const ended = { type: 'ended' };
const noted = { type: 'noted' };
const woke = (returned = null) => ({ type: 'woke', returned });
const finishedWith = (agents, shells = 0) => ({ type: 'finished', background: { agents, shells } });
const delegated = (agent) => ({ type: 'delegated', agent });
const returned = (agent) => ({ type: 'returned', agent });
const answered = (call, actor = null) => ({ type: 'answered', actor, call });
const settled = (open, actor = null) => ({ type: 'settled', actor, open });
const asked = (call, more = {}) => ({
  type: 'asked',
  actor: null,
  ask: { reason: 'approval', detail: null, call },
  reminder: false,
  ...more,
});

/** The first event happens at 1, the second at 2, and so on. */
const inOrder = (events) => events.map((event, index) => ({ ...event, at: index + 1 }));

function summaryOf(events) {
  const { turn, requests, ...others } = replay(events);
  return { turn: turn && `${turn.type} at ${turn.at}`, open: requests.map(({ ask }) => ask.call), ...others };
}

const AT_REST = { running: false, open: [], subagents: [], shells: 0 };

describe('replay', () => {
  it.each([
    ['no event', [], null, false],
    ['a start', [started], 'started at 1', false],
    ['a prompt', [started, prompted], 'prompted at 2', true],
    ['a prompt typed in mid-turn', [prompted, prompted], 'prompted at 1', true],
    ['a turn that nobody typed', [finished, woke()], 'woke at 2', true],
    ['a wake-up in mid-turn', [prompted, woke()], 'prompted at 1', true],
    ['a request whose prompt was missed', [finished, asked('a'), answered('a')], 'asked at 2', true],
    ['a request in mid-turn', [prompted, asked('a'), answered('a')], 'prompted at 1', true],
    ['a finish', [prompted, finished], 'finished at 2', false],
    ['an interrupt', [prompted, interrupted], 'interrupted at 2', false],
    ['an API error', [prompted, failed], 'failed at 2', false],
    ['a prompt after an API error', [failed, prompted], 'prompted at 2', true],
    ['a change of the session info in mid-turn', [prompted, noted], 'prompted at 1', true],
    ['a change of the session info at rest', [finished, noted], 'finished at 1', false],
    ['a start in mid-turn', [prompted, started], 'started at 2', false],
    ['an end in mid-turn', [prompted, ended], 'ended at 2', false],
    ['a start after the end', [ended, started], 'started at 2', false],
    ['a prompt after the end', [ended, prompted], 'prompted at 2', true],
    ['slow hooks after the end', [ended, finished, woke(), asked('a'), delegated('x')], 'ended at 1', false],
  ])('finds the turn after %s', (_, events, turn, running) => {
    expect(summaryOf(inOrder(events))).toEqual({ ...AT_REST, turn, running });
  });

  const reminder = asked('reminder', { reminder: true });
  const lasting = asked('a', { lasting: true });
  const bySubagent = asked('a', { actor: 'x' });

  it.each([
    ['requests pile up, oldest first', [asked('a'), asked('b')], ['a', 'b']],
    ['an answer closes its own call only', [asked('a'), asked('b'), answered('a')], ['b']],
    ['an answer does not close a later request', [answered('a'), asked('a')], ['a']],
    ["an answer on the main thread leaves a subagent's request", [bySubagent, answered('a')], ['a']],
    ["a subagent's answer leaves the main thread's request", [asked('a'), answered('a', 'x')], ['a']],
    ["a subagent's answer closes its request", [bySubagent, answered('a', 'x')], []],
    ['a batch closes all but its open calls', [asked('a'), asked('b'), settled(['b'])], ['b']],
    ["a batch on the main thread leaves a subagent's request", [bySubagent, settled([])], ['a']],
    ["a subagent's batch closes its request only", [bySubagent, asked('b'), settled([], 'x')], ['b']],
    ['a reminder stands in for a missed request', [reminder], ['reminder']],
    ['a reminder adds nothing to an open request', [asked('a'), reminder], ['a']],
    ['a wake-up closes nothing', [asked('a'), woke()], ['a']],
    ["a subagent's return closes its request only", [bySubagent, asked('b'), returned('x')], ['b']],
    ["another subagent's return closes nothing", [bySubagent, returned('y')], ['a']],
  ])('%s', (_, events, open) => {
    expect(summaryOf(inOrder([prompted, ...events])).open).toEqual(open);
  });

  describe.each([
    ['a finish', finished, { lasting: true, background: true }],
    ['an interrupt', interrupted, { lasting: false, background: true }],
    ['an API error', failed, { lasting: false, background: true }],
    ['a new prompt', prompted, { lasting: false, background: true }],
    ['a start', started, { lasting: false, background: false }],
    ['the end', ended, { lasting: false, background: false }],
  ])('after %s', (_, last, survives) => {
    it.each([
      ["the main thread's request", false, [asked('a')]],
      ["a foreground subagent's request", false, [delegated('y'), bySubagent]],
      ["a background subagent's request", survives.background, [delegated('x'), bySubagent]],
      ['a lasting question', survives.lasting, [lasting]],
    ])('%s stays open: %s', (_, isOpen, events) => {
      expect(summaryOf(inOrder([prompted, ...events, last])).open).toEqual(isOpen ? ['a'] : []);
    });
  });

  it.each([
    ['a launch', [prompted, delegated('x')], { turn: 'prompted at 1', running: true, subagents: ['x'] }],
    [
      'a finish that does not list the background work',
      [finishedWith(['x'], 2), delegated('y'), finished],
      { turn: 'finished at 3', subagents: ['x', 'y'], shells: 2 },
    ],
    [
      'a finish that lists it',
      [finishedWith(['x'], 2), finishedWith(['y'], 1)],
      { turn: 'finished at 2', subagents: ['y'], shells: 1 },
    ],
    [
      'a finish that lists the subagent that is asking',
      [prompted, bySubagent, finishedWith(['x'])],
      { turn: 'finished at 3', subagents: ['x'], open: ['a'] },
    ],
    [
      'a finish that omits the subagent that was asking',
      [delegated('x'), bySubagent, finishedWith([])],
      { turn: 'finished at 3' },
    ],
    [
      "a subagent's request after the turn, which begins no turn",
      [finishedWith(['x']), bySubagent],
      { turn: 'finished at 1', subagents: ['x'], open: ['a'] },
    ],
    [
      'an interrupt, which the background work survives',
      [finishedWith(['x'], 1), prompted, interrupted],
      { turn: 'interrupted at 3', subagents: ['x'], shells: 1 },
    ],
    [
      'a return that sets off a turn',
      [finishedWith(['x', 'y']), woke('x')],
      { turn: 'woke at 2', running: true, subagents: ['y'] },
    ],
    [
      'a return after a finish, which dates the finish',
      [finishedWith(['x', 'y']), returned('x')],
      { turn: 'finished at 2', subagents: ['y'] },
    ],
    ['a return after an API error', [delegated('x'), failed, returned('x')], { turn: 'failed at 2' }],
    [
      'a return in mid-turn',
      [prompted, delegated('x'), returned('x')],
      { turn: 'prompted at 1', running: true },
    ],
    ['a return before any turn', [returned('x')], { turn: null }],
    ['a start', [finishedWith(['x'], 1), started], { turn: 'started at 2' }],
    ['the end', [finishedWith(['x'], 1), ended], { turn: 'ended at 2' }],
  ])('follows the background work through %s', (_, events, expected) => {
    expect(summaryOf(inOrder(events))).toEqual({ ...AT_REST, ...expected });
  });

  it('goes by the times of the events, and leaves their list as it was', () => {
    const events = Object.freeze(inOrder([prompted, asked('a'), finished]).reverse());

    expect(summaryOf(events)).toEqual({ ...AT_REST, turn: 'finished at 3' });
  });
});

describe('eventsToKeep', () => {
  it.each([
    ['nothing of nothing', [], []],
    ['the newest of each type', [started, prompted, finished, prompted, finished], [1, 4, 5]],
    ['the prompt that began the running turn', [prompted, prompted, prompted], [1, 3]],
    ['every open request', [prompted, asked('a'), asked('b')], [1, 2, 3]],
    ['no answered request', [prompted, asked('a'), asked('b'), answered('a'), answered('b')], [1, 5]],
    ['every subagent that is out', [delegated('x'), delegated('y'), finished], [1, 2, 3]],
    ['no subagent that is back', [prompted, delegated('x'), delegated('y'), returned('y')], [1, 2, 4]],
    [
      "a background subagent's request from an earlier turn",
      [prompted, delegated('x'), asked('a', { actor: 'x' }), finished, prompted, finished],
      [2, 3, 5, 6],
    ],
    [
      'the end and the last turn of a session that has ended',
      [started, prompted, asked('a'), ended, finished],
      [2, 4, 5],
    ],
    ['the events of a session that was resumed', [started, ended, started, prompted], [2, 3, 4]],
  ])('keeps %s, and they replay to the same timeline', (_, undated, times) => {
    const events = inOrder(undated);

    const kept = eventsToKeep(Object.freeze(events.toReversed()));

    expect(kept.map(({ at }) => at)).toEqual(times);
    expect(replay(kept)).toEqual(replay(events));
  });

  it('drops an answered request even if it began the turn, so that it cannot open again', () => {
    const events = inOrder([asked('a'), answered('a'), answered('b')]);

    expect(eventsToKeep(events)).toEqual([events[2]]);
  });

  it('does not keep an old return for naming a subagent that is out again', () => {
    const events = inOrder([returned('x'), returned('y'), delegated('x')]);

    expect(eventsToKeep(events)).toEqual(events.slice(1));
  });

  it.each([
    ['requests', asked],
    ['subagents', delegated],
  ])('keeps the newest 64 %s at most', (_, eventFor) => {
    const events = inOrder(Array.from({ length: 70 }, (_, index) => eventFor(`name-${index}`)));

    expect(eventsToKeep(events)).toEqual(events.slice(-64));
  });
});

it.each([
  [-60_001, false],
  [2000, false],
  [2001, true],
])('an event %i ms ahead of the clock is from the future: %s', (ahead, expected) => {
  expect(isFromTheFuture({ at: 1_000_000 + ahead }, 1_000_000)).toBe(expected);
});
