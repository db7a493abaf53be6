// The one animation file, which stays on the Bar across reboots.
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { parseJson } from '../../core/files.ts';
import { allLoops } from '../../render/pixel/motion.ts';
import { type AnimFormat, encodeAnim } from './anim.ts';
import type { Device } from './device.ts';

export const APP = 'claudebar';
const ASSETS = `/ext/user_assets/${APP}`;
const [NO_SUCH_PATH, TOO_LARGE, NOT_WRITABLE] = [400, 413, 508];

const listSchema = z.object({ list: z.array(z.object({ name: z.string(), size: z.optional(z.number()) })) });

/** File name to size. */
export async function listFolder(device: Device, dir: string): Promise<Map<string, number | undefined>> {
  const { text } = await device.call('GET', `/storage/list?path=${dir}`, undefined, [NO_SUCH_PATH, 404]);
  return new Map(parseJson(text, listSchema)?.list.map(({ name, size }) => [name, size]));
}

/** A file that is playing can be neither overwritten nor removed, so new content gets a new name. */
export function hashedName(content: Buffer): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, 12)}.anim`;
}

/** Those of earlier releases and firmware. */
function outdatedAmong(files: Map<string, unknown>, current: string): string[] {
  return [...files.keys()].filter((name) => /^[\da-f]{12}\.anim$/.test(name) && name !== current);
}

export interface Animation {
  file: string;
  /** Whole paths, safe to remove once `file` plays in their place. */
  outdated: string[];
}

const encoded = new Map<AnimFormat, Buffer>();

/** Uploads it unless the Bar has all of it. Undefined if the Bar cannot store it. */
export async function ensureAnimation(device: Device, format: AnimFormat): Promise<Animation | undefined> {
  const content = encoded.get(format) ?? encodeAnim(allLoops(), format);
  encoded.set(format, content);
  const file = hashedName(content);
  const files = await listFolder(device, ASSETS);
  if (files.get(file) !== content.length) {
    const route = `/assets/upload?application_name=${APP}&file=${file}`;
    if ((await device.call('POST', route, content, [TOO_LARGE, NOT_WRITABLE])).status !== 200)
      return undefined;
  }
  return { file, outdated: outdatedAmong(files, file).map((name) => `${ASSETS}/${name}`) };
}
