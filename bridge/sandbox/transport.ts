// Inside a sandbox: snapshots reach the host as files in the bridge.
import fs from 'node:fs';
import { hostname } from 'node:os';
import { LOCAL } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { bestEffort, statOf } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { guestName, type Transport } from '../send.ts';

const CLONE_MARKER = '/run/sandbox/source';

/** A workspace that is mounted keeps the host's name for it. One that was cloned onto the box's own disk may not. */
async function cloneName({ root, branch }: Session, { paths }: System): Promise<string | null> {
  const isClone =
    branch !== null && (fs.existsSync(CLONE_MARKER) || statOf(root)?.dev === statOf(paths.userHome)?.dev);
  const origin = isClone ? await (await import('../../core/system/git.ts')).originUrl(root) : null;
  if (!origin || origin.includes(CLONE_MARKER)) return null;
  return /([^/:]+?)(\.git)?\/*$/.exec(origin.replace(/\/\.git\/?$/, ''))?.[1] ?? null;
}

function drop(bridge: string, snapshot: Snapshot): string {
  const name = `snap_${snapshot.stream}_${snapshot.sequence}`;
  // Readable by all, since the host's user may have another uid. The bridge's own mode keeps others out.
  fs.writeFileSync(`${bridge}/.${name}.tmp`, JSON.stringify(snapshot), { mode: 0o644 });
  fs.renameSync(`${bridge}/.${name}.tmp`, `${bridge}/${name}.json`);
  return `${bridge}/${name}.json`;
}

export function bridgeTransport(bridge: string, system: System): Transport {
  const { env } = system;
  const names = new Map<string, string | null>();
  let lastFile = '';
  return {
    name: () => guestName(env.SANDBOX_NAME || env.SANDBOX_VM_ID || hostname(), 'sandbox'),
    async choose({ all }) {
      const own = all.filter(({ origin }) => origin === LOCAL);
      for (const session of own)
        if (!names.has(session.root)) names.set(session.root, await cloneName(session, system));
      return own.map((session) => ({ ...session, project: names.get(session.root) ?? session.project }));
    },
    send(snapshot) {
      const file = drop(bridge, snapshot);
      // If nobody is importing, the bridge holds one snapshot and not one per renewal.
      if (lastFile) bestEffort(() => fs.unlinkSync(lastFile));
      lastFile = file;
    },
  };
}
