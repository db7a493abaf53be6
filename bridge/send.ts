// Sends this machine's sessions to another machine's board: a snapshot whenever they change, and one at
// intervals as a heartbeat that renews their lease.
import { randomUUID } from 'node:crypto';
import type { LoadedBoard } from '../board/read.ts';
import type { Config } from '../core/config/settings.ts';
import type { Board } from '../core/model/board.ts';
import { SHARED_ID, sharedFieldsOf } from '../core/model/row.ts';
import type { Session } from '../core/model/session.ts';
import {
  LARGEST_SNAPSHOT_BYTES,
  MOST_SESSIONS_PER_GUEST,
  type Snapshot,
  type SnapshotMeter,
  snapshotRowSchema,
} from '../core/model/snapshot.ts';
import { withWholeTexts, withoutWholeTexts } from './whole-texts.ts';
import { RENEW_LEASE_EVERY_MS } from './receive.ts';

export interface Transport {
  /** The name under which the other machine lists this one. */
  name: (config: Config) => string;
  /** The sessions to send, as the other machine should see them. */
  choose: (loaded: LoadedBoard) => Session[] | Promise<Session[]>;
  /** The usage meters to send, if the other machine takes any. */
  chooseMeters?: (board: Board) => SnapshotMeter[];
  send: (snapshot: Snapshot, config: Config) => void | Promise<void>;
}

type SnapshotRow = Snapshot['sessions'][number];

/** Room for the fields of a snapshot besides its sessions and meters. */
const ENVELOPE_BYTES = 512;

export function guestName(wanted: string, fallback: string): string {
  const name = wanted.replace(/[^\w.+-]/g, '-').replace(/^[^A-Za-z0-9]+/, '');
  return name.slice(0, 63) || fallback;
}

/**
 * As many of the sessions as a receiver takes. A receiver refuses a whole snapshot for one fault, so each row
 * first passes through its schema, which also cuts long text. `reservedBytes` are kept free for the meters.
 */
export function snapshotRowsOf(sessions: Session[], now: number, reservedBytes = 0): SnapshotRow[] {
  // Hidden sessions go last, so that a large number of them cannot push visible rows over the limits.
  const ordered = sessions.toSorted((a, b) => Number(a.hidden !== null) - Number(b.hidden !== null));
  const rows: SnapshotRow[] = [];
  let bytes = ENVELOPE_BYTES + reservedBytes;
  for (const session of ordered) {
    const row = snapshotRowSchema().safeParse(snapshotRowOf(session, now)).data;
    if (!row) continue;
    const rowBytes = Buffer.byteLength(`${JSON.stringify(withoutWholeTexts(row))},`);
    if (rows.length === MOST_SESSIONS_PER_GUEST || bytes + rowBytes > LARGEST_SNAPSHOT_BYTES) break;
    bytes += rowBytes;
    rows.push(row);
  }
  return withWholeTexts(rows, LARGEST_SNAPSHOT_BYTES - bytes);
}

function snapshotRowOf(session: Session, now: number): SnapshotRow {
  const { id, key, since, hidden } = session;
  return {
    ...sharedFieldsOf(session),
    // A script report's id can be any text, such as a folder's path, which a snapshot does not allow.
    id: SHARED_ID.test(id) ? id : key,
    hidden: hidden === 'dismissed' ? null : hidden,
    turn: since,
    age: now - since,
  };
}

/**
 * Returns a function that sends a snapshot of a board if the sessions or meters have changed, a heartbeat is
 * due, or the previous send failed.
 */
export function openOutbox(transport: Transport): (loaded: LoadedBoard, isForced?: boolean) => Promise<void> {
  const stream = randomUUID();
  let sequence = 0;
  let last = { content: '', at: 0 };

  return async (loaded, isForced = false) => {
    const { board, config } = loaded;
    const meters = transport.chooseMeters?.(board) ?? [];
    const meterBytes = Buffer.byteLength(JSON.stringify(meters));
    const sessions = snapshotRowsOf(await transport.choose(loaded), board.now, meterBytes);
    const content = JSON.stringify([...sessions, ...meters].map((entry) => ({ ...entry, age: 0 })));
    // The absolute difference is used because a sandbox's clock can jump either way when its host wakes.
    const isLeaseDue = sessions.length > 0 && Math.abs(board.now - last.at) >= RENEW_LEASE_EVERY_MS;
    if (!isForced && content === last.content && !isLeaseDue) return;
    // A send that fails may still have arrived, so what the other machine has is unknown until one succeeds.
    last = { content: '', at: 0 };
    sequence++;
    const snapshot: Snapshot = { version: 1, name: transport.name(config), stream, sequence, sessions };
    await transport.send(meters.length > 0 ? { ...snapshot, meters } : snapshot, config);
    last = { content, at: board.now };
  };
}
