// Stores the snapshots and v1 reports that other computers send to the hub. Requests that arrive together are
// stored as one batch, in order of arrival.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { serialQueue } from '../../core/base/queue.ts';
import { isRemote } from '../../core/model/origin.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import {
  type Delivery,
  readLiveDeliveries,
  sessionsInDelivery,
  slotOf,
} from '../../core/store/deliveries.ts';
import { memoryCache } from '../../core/system/cache.ts';
import type { System } from '../../core/system/system.ts';
import { type Arrival, deliveryOf, receive } from '../receive.ts';
import type { V1Report } from './protocol-v1.ts';
import { deliveryFor, merge, recordIn, slotFor, type V1Record } from './v1-records.ts';

export interface IntakeResult {
  /** True if a v1 report created its session, or restarted one that had ended. */
  isNew: boolean;
  /** The limit that the request exceeded, if it was refused. */
  refusal: string | undefined;
}

export interface Intake {
  takeSnapshot: (snapshot: Snapshot, sender: string) => Promise<IntakeResult>;
  takeReport: (report: V1Report, peer: string) => Promise<IntakeResult>;
  /** Reads the stored v1 records, indexed by the key that their session has on the board. */
  readRecords: () => Promise<Map<string, V1Record>>;
}

/**
 * Turns one request into deliveries. `reported` holds the newest delivery in the slot of each v1 session, and
 * a step updates it so that later steps of the batch see its report.
 */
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
    // If the report names a different computer than before, an empty delivery removes the session from the
    // old one.
    const removals =
      earlier && earlier.origin !== delivery.origin ? [{ ...earlier, sequence, sessions: [] }] : [];
    return { deliveries: [delivery, ...removals], isNew: !record.ended && (!stored || stored.ended) };
  };
}

export function openIntake(system: System, onUrgent: () => void): Intake {
  const cache = memoryCache();
  let batch: { steps: IntakeStep[]; results: Promise<IntakeResult[]> } | undefined;
  const enqueue = serialQueue();

  async function storeBatch(steps: IntakeStep[]): Promise<IntakeResult[]> {
    await nextTurn();
    batch = undefined;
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

  async function addToBatch(step: IntakeStep): Promise<IntakeResult> {
    if (!batch) {
      const steps: IntakeStep[] = [];
      batch = { steps, results: enqueue(() => storeBatch(steps)) };
    }
    const index = batch.steps.push(step) - 1;
    return (await batch.results)[index] as IntakeResult;
  }

  return {
    takeSnapshot: (snapshot, sender) =>
      addToBatch((_, arrival) => ({
        deliveries: [deliveryOf(snapshot, 'remote', arrival, `from ${sender}`)],
        isNew: false,
      })),
    takeReport: (report, peer) => addToBatch(reportStep(report, peer)),
    async readRecords() {
      const { alive } = await readLiveDeliveries(system, cache);
      cache.save();
      return new Map(
        alive
          .filter(({ origin }) => isRemote(origin))
          .flatMap((delivery) => {
            const record = recordIn(delivery);
            return record ? sessionsInDelivery(delivery).map(({ key }) => [key, record] as const) : [];
          }),
      );
    },
  };
}
