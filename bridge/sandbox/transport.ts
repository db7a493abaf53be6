// The transport used inside a sandbox: snapshots reach the host as files in the bridge directory.
import fs from 'node:fs';
import { hostname } from 'node:os';
import { LOCAL } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { bestEffort, statOf } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { guestName, type Transport } from '../send.ts';
import { snapshotMetersOf } from './meters.ts';

const CLONE_MARKER = '/run/sandbox/source';

/**
 * The repository's name from its origin URL, for a workspace that was cloned onto the sandbox's own disk,
 * where the folder may be named differently. Null for a mounted workspace, which keeps the host's folder
 * name.
 */
async function readCloneName({ root, branch }: Session, { paths }: System): Promise<string | null> {
  const isClone =
    branch !== null && (fs.existsSync(CLONE_MARKER) || statOf(root)?.dev === statOf(paths.userHome)?.dev);
  if (!isClone) return null;
  const { originUrl } = await import('../../core/system/git.ts');
  const origin = await originUrl(root);
  if (!origin || origin.includes(CLONE_MARKER)) return null;
  return (
    origin
      .split(/[/:]/)
      .findLast((part) => part !== '' && part !== '.git')
      ?.replace(/\.git$/, '') ?? null
  );
}

function writeSnapshotFile(bridge: string, snapshot: Snapshot): string {
  const name = `snap_${snapshot.stream}_${snapshot.sequence}`;
  // The file is readable by all, since the host's user may have another uid. The mode of the bridge directory
  // keeps other users out. The file must be new: another sandbox could have left a FIFO or a link there.
  fs.writeFileSync(`${bridge}/.${name}.tmp`, JSON.stringify(snapshot), { mode: 0o644, flag: 'wx' });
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
        if (!names.has(session.root)) names.set(session.root, await readCloneName(session, system));
      return own.map((session) => ({ ...session, project: names.get(session.root) ?? session.project }));
    },
    chooseMeters: snapshotMetersOf,
    send(snapshot) {
      const file = writeSnapshotFile(bridge, snapshot);
      // The previous snapshot is removed, so that heartbeats do not pile up in the bridge while no importer
      // runs.
      if (lastFile) bestEffort(() => fs.unlinkSync(lastFile));
      lastFile = file;
    },
  };
}
