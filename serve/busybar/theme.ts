// The claudebar theme: a backdrop for the BUSY Bar's own focus sessions. With BUSYBAR_RENDER_MODE=theme, the
// board is shown only while this theme is chosen on the device.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { Failure } from '../../core/base/errors.ts';
import { readJson, writeAtomically } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { themeLoop } from '../../render/pixel/motion.ts';
import { encodeAnim } from './anim.ts';
import { APP, hashedName, listFolder } from './assets.ts';
import type { Device } from './device.ts';
import { readFirmware } from './firmware.ts';

/** With a hashed file name added, this path stays within the device's limit of 63 characters. */
const THEME_DIR = `/ext/apps_assets/busy/themes/${APP}`;
const ORDER_IN_PICKER = 90;
const CUSTOM_PROFILE = '/busy/profiles/custom';

const settingsSchema = z.looseObject({ theme: z.string() });
const profileSchema = z.looseObject({ busy_bar_settings: settingsSchema, profile_timestamp_ms: z.number() });
const savedSchema = z.object({ version: z.literal(1), profile: profileSchema });
type Profile = z.infer<typeof profileSchema>;

export async function checkThemeChosen(device: Device): Promise<boolean> {
  const schema = z.object({ snapshot: z.object({ busy_bar_settings: z.optional(settingsSchema) }) });
  return (await device.read('/busy/snapshot', schema)).snapshot.busy_bar_settings?.theme === APP;
}

export async function installTheme(device: Device): Promise<void> {
  const { format, version } = await readFirmware(device);
  if (!format)
    throw new Failure(
      `Firmware "${version ?? ''}" does not tell which animations it plays`,
      'install a released one',
    );
  const content = encodeAnim([themeLoop()], format);
  const name = hashedName(content);
  if ((await listFolder(device, THEME_DIR)).get(name) !== content.length)
    await device.call('POST', `/storage/write?path=${THEME_DIR}/${name}`, content);
  // theme.json is written last, so that the device's theme picker never lists a theme whose picture is
  // missing.
  const description = JSON.stringify({ bg_path: `${THEME_DIR}/${name}`, order: ORDER_IN_PICKER });
  await device.call('POST', `/storage/write?path=${THEME_DIR}/theme.json`, Buffer.from(description));
}

function readSavedProfile({ paths }: System): Profile | undefined {
  const saved = readJson(paths.busyBarProfile, savedSchema);
  if (saved === 'damaged')
    throw new Failure(`${paths.busyBarProfile} is damaged`, 'delete it, and choose the theme on the Bar');
  return saved === 'missing' ? undefined : saved.profile;
}

/**
 * Changes only the profile's theme. The timestamp must rise, since the device keeps the newer of two
 * profiles.
 */
async function setTheme(device: Device, profile: Profile, theme: string, { now }: System): Promise<void> {
  await device.call('PUT', CUSTOM_PROFILE, {
    ...profile,
    busy_bar_settings: { ...profile.busy_bar_settings, theme },
    profile_timestamp_ms: Math.max(now(), profile.profile_timestamp_ms + 1),
  });
}

/** Gives the device's CUSTOM profile the claudebar theme, after saving the profile for `restoreTheme`. */
export async function bindTheme(device: Device, system: System): Promise<void> {
  const profile = await device.read(CUSTOM_PROFILE, profileSchema);
  if (profile.busy_bar_settings.theme === APP) return;
  writeAtomically(system.paths.busyBarProfile, JSON.stringify({ version: 1, profile }));
  await setTheme(device, profile, APP, system);
}

/**
 * Puts back the CUSTOM profile's saved theme, unless the user has chosen another since. Returns the theme
 * that the profile has afterwards.
 */
export async function restoreTheme(device: Device, system: System): Promise<string> {
  const saved = readSavedProfile(system);
  if (!saved) throw new Failure('CUSTOM was not bound from this computer', 'choose its theme on the Bar');
  const profile = await device.read(CUSTOM_PROFILE, profileSchema);
  const { theme } = (profile.busy_bar_settings.theme === APP ? saved : profile).busy_bar_settings;
  if (theme !== profile.busy_bar_settings.theme) await setTheme(device, profile, theme, system);
  rmSync(system.paths.busyBarProfile);
  return theme;
}
