// Takes what other computers send into the store. Requests that come together are stored together, in their order.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { memoryCache } from '../../core/system/cache.ts';
import { type Delivery, sightingsOf, slotOf } from '../../core/store/deliveries.ts';
import { isRemote } from '../../core/model/session.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import type { System } from '../../core/system/system.ts';
import { type Arrival, deliveryOf, holdingsOf, receive } from '../receive.ts';
import type { Report } from './protocol-v1.ts';
import { deliveryFor, merge, recordIn, type ReportRecord, slotFor } from './v1-records.ts';

export interface Outcome {
  /** The session was not known before. */
  isNew: boolean;
  /** Why there was no room for it. */
  refusal: string | undefined;
}

export interface Intake {
  takeSnapshot: (snapshot: Snapshot, sender: string) => Promise<Outcome>;
  takeReport: (report: Report, peer: string) => Promise<Outcome>;
  /** By the key of the session on the board. */
  records: () => Promise<Map<string, ReportRecord>>;
}

/** Is given the newest delivery in each report's slot, and keeps that up to date. */
type Step = (reported: Map<string, Delivery>, arrival: Arrival) => { deliveries: Delivery[]; isNew: boolean };

function reportStep(report: Report, peer: string): Step {
  return (reported, arrival) => {
    const earlier = reported.get(slotFor(report));
    const stored = earlier && recordIn(earlier);
    const record = merge(stored, report, peer, arrival.arrivedAt);
    if (!record) return { deliveries: [], isNew: false };
    const sequence = (earlier?.sequence ?? 0) + 1;
    const delivery = deliveryFor(record, sequence + 1, arrival);
    reported.set(delivery.slot, delivery);
    // It leaves the host that it was listed under, if it now names another.
    const left =
      earlier && earlier.origin !== delivery.origin ? [{ ...earlier, sequence, sessions: [] }] : [];
    return { deliveries: [delivery, ...left], isNew: !record.ended && (!stored || stored.ended) };
  };
}

export function openIntake(system: System, onUrgent: () => void): Intake {
  const cache = memoryCache();
  let next: { steps: Step[]; outcomes: Promise<Outcome[]> } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function store(steps: Step[]): Promise<Outcome[]> {
    await nextTurn();
    next = undefined;
    const holdings = await holdingsOf(system, cache);
    cache.save();
    const ordered = holdings.alive.filter(({ report }) => report).sort((a, b) => a.sequence - b.sequence);
    const reported = new Map<string, Delivery>(ordered.map((delivery) => [delivery.slot, delivery]));
    const results = steps.map((step) =>
      step(reported, { arrivedAt: system.now(), arrivedAtTick: system.ticks() }),
    );
    const { refused, isUrgent } = await receive(
      results.flatMap(({ deliveries }) => deliveries),
      system,
      holdings,
    );
    if (isUrgent) onUrgent();
    const refusals = new Map([...refused].map(([delivery, reason]) => [slotOf(delivery), reason]));
    return results.map(({ deliveries: [own], isNew }) => ({
      isNew,
      refusal: own && refusals.get(slotOf(own)),
    }));
  }

  async function take(step: Step): Promise<Outcome> {
    if (!next) {
      const steps: Step[] = [];
      next = { steps, outcomes: queue.then(() => store(steps)) };
      queue = next.outcomes.catch(() => undefined);
    }
    const index = next.steps.push(step) - 1;
    return (await next.outcomes)[index] as Outcome;
  }

  return {
    takeSnapshot: (snapshot, sender) =>
      take((_, arrival) => ({
        deliveries: [deliveryOf(snapshot, 'remote', arrival, `from ${sender}`)],
        isNew: false,
      })),
    takeReport: (report, peer) => take(reportStep(report, peer)),
    async records() {
      const { alive } = await holdingsOf(system, cache);
      cache.save();
      return new Map(
        alive
          .filter(({ origin }) => isRemote(origin))
          .flatMap((delivery) => {
            const record = recordIn(delivery);
            return record ? sightingsOf(delivery).map(({ key }) => [key, record] as const) : [];
          }),
      );
    },
  };
}
