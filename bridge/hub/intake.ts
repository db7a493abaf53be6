// Takes what other computers send into the store. Requests that come together are stored together, in their order.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { serialQueue } from '../../core/base/queue.ts';
import { isRemote } from '../../core/model/origin.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { type Delivery, readLiveDeliveries, sessionsDelivered, slotOf } from '../../core/store/deliveries.ts';
import { memoryCache } from '../../core/system/cache.ts';
import type { System } from '../../core/system/system.ts';
import { type Arrival, deliveryOf, receive } from '../receive.ts';
import type { V1Report } from './protocol-v1.ts';
import { deliveryFor, merge, recordIn, slotFor, type V1Record } from './v1-records.ts';

export interface IntakeResult {
  /** The session was not known before. */
  isNew: boolean;
  /** Why there was no room for it. */
  refusal: string | undefined;
}

export interface Intake {
  takeSnapshot: (snapshot: Snapshot, sender: string) => Promise<IntakeResult>;
  takeReport: (report: V1Report, peer: string) => Promise<IntakeResult>;
  /** By the key of the session on the board. */
  records: () => Promise<Map<string, V1Record>>;
}

/** Is given the newest delivery in each report's slot, and keeps that up to date. */
type IntakeStep = (
  reported: Map<string, Delivery>,
  arrival: Arrival,
) => { deliveries: Delivery[]; isNew: boolean };

function reportStep(report: V1Report, peer: string): IntakeStep {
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
  let next: { steps: IntakeStep[]; outcomes: Promise<IntakeResult[]> } | undefined;
  const enqueue = serialQueue();

  async function store(steps: IntakeStep[]): Promise<IntakeResult[]> {
    await nextTurn();
    next = undefined;
    const stored = await readLiveDeliveries(system, cache);
    cache.save();
    const ordered = stored.alive.filter(({ report }) => report).sort((a, b) => a.sequence - b.sequence);
    const reported = new Map<string, Delivery>(ordered.map((delivery) => [delivery.slot, delivery]));
    const results = steps.map((step) =>
      step(reported, { arrivedAt: system.now(), arrivedAtTick: system.ticks() }),
    );
    const { refused, isUrgent } = await receive(
      results.flatMap(({ deliveries }) => deliveries),
      system,
      stored,
    );
    if (isUrgent) onUrgent();
    const refusals = new Map([...refused].map(([delivery, reason]) => [slotOf(delivery), reason]));
    return results.map(({ deliveries: [own], isNew }) => ({
      isNew,
      refusal: own && refusals.get(slotOf(own)),
    }));
  }

  async function take(step: IntakeStep): Promise<IntakeResult> {
    if (!next) {
      const steps: IntakeStep[] = [];
      next = { steps, outcomes: enqueue(() => store(steps)) };
    }
    const index = next.steps.push(step) - 1;
    return (await next.outcomes)[index] as IntakeResult;
  }

  return {
    takeSnapshot: (snapshot, sender) =>
      take((_, arrival) => ({
        deliveries: [deliveryOf(snapshot, 'remote', arrival, `from ${sender}`)],
        isNew: false,
      })),
    takeReport: (report, peer) => take(reportStep(report, peer)),
    async records() {
      const { alive } = await readLiveDeliveries(system, cache);
      cache.save();
      return new Map(
        alive
          .filter(({ origin }) => isRemote(origin))
          .flatMap((delivery) => {
            const record = recordIn(delivery);
            return record ? sessionsDelivered(delivery).map(({ key }) => [key, record] as const) : [];
          }),
      );
    },
  };
}
