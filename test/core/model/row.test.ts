import { expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { deliveryOf } from '../../../bridge/receive.ts';
import { snapshotRowsOf } from '../../../bridge/send.ts';
import { blankRow, sharedFieldsOf, sharedRowSchema } from '../../../core/model/row.ts';
import { snapshotSchema } from '../../../core/model/snapshot.ts';
import { saveDelivery } from '../../../core/store/deliveries.ts';
import { renderJson } from '../../../render/json.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

/** The fields that format 1 demands of a row. Never add to them: older senders know no others. */
const REQUIRED_IN_FORMAT_1 = {
  agent: 'codex',
  id: 'one',
  state: 'working',
  cwd: '/code/shop/src',
  root: '/code/shop',
  project: 'shop',
  background: true,
  backgroundShell: true,
  hidden: 'unattended',
};

/** A value other than the fallback for each of format 1's other fields. */
const OPTIONAL_IN_FORMAT_1 = {
  reason: 'done',
  branch: 'main',
  title: 'Checkout',
  prompt: 'fix the tests',
  detail: 'npm publish',
  model: 'gpt-5',
  contextPercent: 42,
  effort: 'high',
  fast: true,
  recap: {
    files: 1,
    added: 2,
    removed: 3,
    isPartial: false,
    checks: { tests: 'passed' },
    recovered: ['tests'],
    steps: ['commit'],
    tasks: { done: 1, total: 2 },
  },
  quietFrom: 5000,
  isSlow: true,
  wakesAfter: 9000,
  suspended: true,
  lead: 'first',
  glance: { isThinking: true, talkedAfter: -1, quotas: [{ name: '5h', left: 9 }], tag: 'A', tint: '#102030' },
};

/** The same for the fields that were added to format 1 later. */
const ADDED_LATER = {
  name: 'checkout',
  request: {
    id: 'one',
    kind: 'question',
    text: 'Which?\n  ○ A',
    truncated: true,
    description: 'A choice',
    questions: [
      { question: 'Which?', header: 'H', options: [{ label: 'A', description: 'a' }], multiple: true },
    ],
    leavesSandbox: true,
    change: { added: 1, removed: 2, effect: 'emptiesFile' },
  },
  message: 'Go on?',
  asksYou: true,
  fullMessage: { text: 'Done.\n\nGo on?', truncated: true },
  isRead: true,
  isSetAside: true,
  promptedAfter: -5,
  processKey: 'process-1',
  isResumed: true,
  tmuxWindow: 'work:1',
};

const FULL_ROW = { ...blankRow(), ...REQUIRED_IN_FORMAT_1, ...OPTIONAL_IN_FORMAT_1, ...ADDED_LATER };

/** A local session with the full row, on a board of its own. */
async function fullSession() {
  const world = createWorld();
  world.claude().work();
  world.pass(MINUTE);
  const { board } = await readBoard(world.system());
  const session = { ...board.sessions[0], ...FULL_ROW };
  return { session, board: { ...board, sessions: [session] } };
}

it("parses a row that has only format 1's required fields, so every other field has a fallback", () => {
  const row = sharedRowSchema().parse(REQUIRED_IN_FORMAT_1);

  expect(row).toEqual({ ...blankRow(), ...REQUIRED_IN_FORMAT_1 });
  expect(Object.keys(row)).toEqual(Object.keys(sharedRowSchema().shape));
  expect(Object.values(row)).not.toContain(undefined);
});

it("keeps all of format 1's fields, and drops any field that is not shared", () => {
  const sent = { ...REQUIRED_IN_FORMAT_1, ...OPTIONAL_IN_FORMAT_1, ...ADDED_LATER, pid: 7, origin: 'host' };

  expect(sharedRowSchema().parse(sent)).toEqual(FULL_ROW);
});

it("fills every shared field of this machine's own sessions", async () => {
  const world = createWorld();
  world.claude().work();

  const [session] = (await readBoard(world.system())).all;

  expect(sharedFieldsOf(session)).toStrictEqual(sharedRowSchema().parse(session));
});

it('puts every shared field in a snapshot, and nothing else of the session', async () => {
  const { session, board } = await fullSession();

  expect(snapshotRowsOf([session], board.now)).toEqual([{ ...FULL_ROW, turn: session.since, age: MINUTE }]);
});

it("brings every shared field through a snapshot to another machine's board", async () => {
  const { session, board } = await fullSession();
  const receiver = createWorld();
  const sessions = snapshotRowsOf([session], board.now);
  const sent = JSON.stringify({ version: 1, name: 'laptop', stream: 'one', sequence: 1, sessions });
  const arrival = { arrivedAt: receiver.now, arrivedAtTick: receiver.now };

  saveDelivery(receiver.paths, deliveryOf(snapshotSchema().parse(JSON.parse(sent)), 'remote', arrival));

  expect((await readBoard(receiver.system())).all.map(sharedFieldsOf)).toEqual([
    { ...FULL_ROW, processKey: expect.stringMatching(/^process-\w{12}$/) },
  ]);
});

it('puts every shared field in the JSON, but for those that it renames or keeps private', async () => {
  const { session, board } = await fullSession();
  const renamedOrPrivate = [
    'isSlow',
    'quietFrom',
    'wakesAfter',
    'glance',
    'fullMessage',
    'isRead',
    'isSetAside',
    'promptedAfter',
    'processKey',
    'isResumed',
    'tmuxWindow',
  ];
  const unchanged = Object.entries(FULL_ROW).filter(
    ([name]) => ![...renamedOrPrivate, 'request'].includes(name),
  );

  const [shown] = JSON.parse(renderJson(board)).sessions;

  expect(shown).toMatchObject(Object.fromEntries(unchanged));
  expect(shown).toMatchObject({ slow: true, quietSince: new Date(session.since + 5000).toISOString() });
  expect(shown.request).toEqual({
    ...FULL_ROW.request,
    answerable: false,
    change: undefined,
    leavesSandbox: undefined,
  });
  expect(shown.wakesAt).toBe(new Date(session.since + 9000).toISOString());
  expect(renamedOrPrivate.filter((name) => name in shown)).toEqual([]);
});
