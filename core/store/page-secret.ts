// The secret with which the page may answer requests. Any user of this computer can reach the page's port, but
// only its owner can read this file.
import { randomBytes } from 'node:crypto';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { readJson, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({ version: z.literal(1), secret: z.string().check(z.regex(/^[\w-]{43}$/)) }),
);

export function readPageSecret(paths: Paths): string | undefined {
  const stored = readJson(paths.pageSecret, fileSchema());
  return typeof stored === 'string' ? undefined : stored.secret;
}

export function ensurePageSecret(paths: Paths): string {
  const stored = readPageSecret(paths);
  if (stored) return stored;
  const secret = randomBytes(32).toString('base64url');
  writeAtomically(paths.pageSecret, JSON.stringify({ version: 1, secret }));
  return secret;
}
