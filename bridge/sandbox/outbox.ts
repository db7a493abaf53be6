// Inside a sandbox: derives the sessions as the host would, and drops a snapshot into the bridge when they change.
import fs from 'node:fs';
import { hostname } from 'node:os';
import { statOf, tidy } from '../../core/files.ts';
import { HOST, type Session } from '../../core/session.ts';
import { GUEST_ID, MOST_SESSIONS_PER_GUEST, type Snapshot } from '../../core/snapshot.ts';
import type { System } from '../../core/system.ts';
import { loadBoard } from '../../hooks/load-board.ts';
import { RENEW_EVERY_MS } from '../receive.ts';

const CLONE_MARKER = '/run/sandbox/source';

function sandboxName({ env }: System): string {
  const name = env.SANDBOX_NAME || env.SANDBOX_VM_ID || hostname();
  return (
    name
      .replace(/[^\w.+-]/g, '-')
      .replace(/^[^A-Za-z0-9]+/, '')
      .slice(0, 63) || 'sandbox'
  );
}

/** A workspace that is mounted keeps the host's name for it. One that was cloned onto the box's own disk may not. */
async function cloneName({ root, branch }: Session, { paths }: System): Promise<string | null> {
  const isClone =
    branch !== null && (fs.existsSync(CLONE_MARKER) || statOf(root)?.dev === statOf(paths.userHome)?.dev);
  const origin = isClone ? await (await import('../../core/git.ts')).originUrl(root) : null;
  if (!origin || origin.includes(CLONE_MARKER)) return null;
  return /([^/:]+?)(\.git)?\/*$/.exec(origin.replace(/\/\.git\/?$/, ''))?.[1] ?? null;
}

/** Returns a function that takes one look, sends a snapshot if one is due, and says how many sessions there are. */
export function openOutbox(bridge: string, system: System): () => Promise<number> {
  const stream = crypto.randomUUID();
  const names = new Map<string, string | null>();
  let last = { sequence: 0, content: '', at: 0, file: '' };

  return async () => {
    const { all, board } = await loadBoard(system);
    // Hidden runs go last, so that a swarm of them cannot take the places of real rows.
    const sessions = all
      .filter(({ origin }) => origin === HOST)
      .toSorted((a, b) => Number(a.hidden !== null) - Number(b.hidden !== null))
      .slice(0, MOST_SESSIONS_PER_GUEST);
    for (const session of sessions)
      if (!names.has(session.root)) names.set(session.root, await cloneName(session, system));
    const rows = sessions.map((session) => rowOf(session, names.get(session.root) ?? session.project));

    const content = JSON.stringify(rows);
    // The clock can jump either way when the host wakes.
    if (content === last.content && Math.abs(board.now - last.at) < RENEW_EVERY_MS) return rows.length;
    const sequence = last.sequence + 1;
    const aged = rows.map((row) => ({ ...row, age: board.now - row.turn }));
    const file = drop(bridge, { version: 1, name: sandboxName(system), stream, sequence, sessions: aged });
    // If nobody is importing, the bridge holds one snapshot and not one per renewal.
    if (last.file) tidy(() => fs.unlinkSync(last.file));
    last = { sequence, content, at: board.now, file };
    return rows.length;
  };
}

function rowOf(session: Session, project: string): Omit<Snapshot['sessions'][number], 'age'> {
  const { agent, state, reason, since: turn, cwd, root, branch, title, prompt, detail } = session;
  const { model, effort, fast, contextPercent, recap, quietFrom, isSlow, background, backgroundShell } =
    session;
  return {
    // A script's id can be any text, such as a folder.
    id: GUEST_ID.test(session.id) ? session.id : session.key,
    ...{ agent, state, reason, turn, cwd, root, project, branch, title, prompt, detail },
    ...{ model, effort, fast, contextPercent, recap, quietFrom, isSlow, background, backgroundShell },
    hidden: session.hidden === 'dismissed' ? null : session.hidden,
  };
}

function drop(bridge: string, snapshot: Snapshot): string {
  const name = `snap_${snapshot.stream}_${snapshot.sequence}`;
  // Readable by all, since the host's user may have another uid. The bridge's own mode keeps others out.
  fs.writeFileSync(`${bridge}/.${name}.tmp`, JSON.stringify(snapshot), { mode: 0o644 });
  fs.renameSync(`${bridge}/.${name}.tmp`, `${bridge}/${name}.json`);
  return `${bridge}/${name}.json`;
}
