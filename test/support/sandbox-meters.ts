import { blankRow } from '../../core/model/row.ts';
import { hostWorld, relayOf } from './sandbox.ts';
import { statusLine } from './turns.ts';
import { createWorld, HOUR } from './world.ts';

export const DAY = 24 * HOUR;

/** A host with its sandboxes. Each machine has a Claude Code session, in which `reply` confirms a figure. */
export function desk() {
  const host = hostWorld();
  const resets_at = Math.floor((host.now + 4 * HOUR) / 1000);
  const sandboxes = [];
  let replies = 0;

  function replyOn(world) {
    const session = world.claude().work();
    return (used_percentage) =>
      statusLine(world, session, {
        rate_limits: { five_hour: { used_percentage, resets_at } },
        cost: { total_api_duration_ms: replies++ },
      });
  }

  function addSandbox(name = 'box', skew = 0) {
    const world = createWorld();
    world.pass(host.now - world.now + skew);
    sandboxes.push({ world, relay: relayOf(world, host, name), reply: replyOn(world) });
    return sandboxes.at(-1);
  }

  async function pass(ms = 0) {
    host.pass(ms);
    for (const { world, relay } of sandboxes) {
      world.pass(ms);
      await relay();
    }
    await host.cli('bridge', 'import');
  }

  return { host, resetsAt: resets_at * 1000, addSandbox, pass, hostReply: replyOn(host) };
}

export const usageOf = async (host) => (await host.board()).usage;

let sequence = 0;
export function snapshotWith(meters, name = 'liar') {
  const sessions = [{ ...blankRow(), turn: 1, age: 0 }];
  return { version: 1, name, stream: 's', sequence: ++sequence, sessions, meters };
}

export function meterWith(fields) {
  const figure = { account: 'Claude', windowMinutes: 300, percent: 99, resetsAt: null };
  return { ...figure, confirmation: ++sequence, age: 0, ...fields };
}
