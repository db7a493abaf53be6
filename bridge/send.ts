// Sends this machine's sessions to another's board: a snapshot when they change, and one now and then to renew the lease.
import { randomUUID } from 'node:crypto';
import type { LoadedBoard } from '../board/read.ts';
import type { Config } from '../core/config/settings.ts';
import { SHARED_ID, sharedFieldsOf } from '../core/model/row.ts';
import type { Session } from '../core/model/session.ts';
import { MOST_SESSIONS_PER_GUEST, type Snapshot } from '../core/model/snapshot.ts';
import { RENEW_LEASE_EVERY_MS } from './receive.ts';

export interface Transport {
  /** What the other machine calls this one. */
  name: (config: Config) => string;
  /** The sessions to send, as the other machine should see them. */
  choose: (loaded: LoadedBoard) => Session[] | Promise<Session[]>;
  send: (snapshot: Snapshot, config: Config) => void | Promise<void>;
}

type SnapshotRow = Snapshot['sessions'][number];

export function guestName(wanted: string, fallback: string): string {
  const name = wanted.replace(/[^\w.+-]/g, '-').replace(/^[^A-Za-z0-9]+/, '');
  return name.slice(0, 63) || fallback;
}

export function snapshotRowsOf(sessions: Session[], now: number): SnapshotRow[] {
  // Hidden runs go last, so that a swarm of them cannot take the places of real rows.
  return sessions
    .toSorted((a, b) => Number(a.hidden !== null) - Number(b.hidden !== null))
    .slice(0, MOST_SESSIONS_PER_GUEST)
    .map((session) => snapshotRowOf(session, now));
}

function snapshotRowOf(session: Session, now: number): SnapshotRow {
  const { id, key, since, hidden } = session;
  return {
    ...sharedFieldsOf(session),
    // A script's id can be any text, such as a folder.
    id: SHARED_ID.test(id) ? id : key,
    hidden: hidden === 'dismissed' ? null : hidden,
    turn: since,
    age: now - since,
  };
}

/** Returns a function that sends a snapshot of a board if one is due. After a failure, one is. */
export function openOutbox(transport: Transport): (loaded: LoadedBoard, isForced?: boolean) => Promise<void> {
  const stream = randomUUID();
  let sequence = 0;
  let last = { content: '', at: 0 };

  return async (loaded, isForced = false) => {
    const { board, config } = loaded;
    const sessions = snapshotRowsOf(await transport.choose(loaded), board.now);
    const content = JSON.stringify(sessions.map((row) => ({ ...row, age: 0 })));
    // The clock can jump either way when the host wakes.
    if (!isForced && content === last.content && Math.abs(board.now - last.at) < RENEW_LEASE_EVERY_MS) return;
    // A send that gets no answer may still arrive.
    last = { content: '', at: 0 };
    await transport.send(
      { version: 1, name: transport.name(config), stream, sequence: ++sequence, sessions },
      config,
    );
    last = { content, at: board.now };
  };
}
