// Opens the records in release-77207e7/. The comment in home.test.ts says how they were made.
import fs from 'node:fs';
import { parse } from 'yaml';
import packageJson from '../../package.json' with { type: 'json' };
import { read, write } from '../support/files.ts';
import { barFor, startServe } from '../support/serving.ts';
import { createWorld } from '../support/world.ts';

const BUSY_BAR_KEY = '1234567890';

/** Parses a record, and fills in those of its placeholders, such as {{HOME}}, that are given. */
export function readRecord(name, placeholders = {}) {
  const text = read(new URL(`release-77207e7/${name}`, import.meta.url));
  return parse(text.replace(/\{\{(\w+)\}\}/g, (whole, word) => placeholders[word] ?? whole));
}

/**
 * Unpacks the release's home into a throwaway one, at the time and with the agents' processes that it had.
 * The process that its pid files name is returned as `serveProcess`, and is not running.
 */
export async function openReleasedHome() {
  const world = createWorld();
  const bar = await barFor(world, { key: BUSY_BAR_KEY });
  const placeholders = {
    HOME: world.home,
    NODE: process.execPath,
    BUSY_BAR: bar.address,
    // The release check counts only for the version that made it.
    VERSION: packageJson.version,
  };
  const { now, uptimeMs, processes, files } = readRecord('home.yaml', placeholders);

  world.now = Date.parse(now);
  world.slept = world.now - uptimeMs;
  const serveProcess = processes.find(({ name }) => name === 'node');
  for (const running of processes) if (running !== serveProcess) world.spawn(running);
  for (const [name, { mode, modified, text }] of Object.entries(files)) {
    const file = write(`${world.home}/${name}`, text, parseInt(mode, 8));
    fs.utimesSync(file, new Date(modified), new Date(modified));
  }
  fs.chmodSync(world.paths.home, 0o700);
  fs.mkdirSync(`${world.home}/.claude-signals`);
  // The kit's files are left out of the record, and doctor reads the rejects only if their folder exists.
  fs.mkdirSync(`${world.home}/.claudebar/sbx-kit/v3`, { recursive: true });
  // Some of the sessions run in kitty.
  world.programs.kitten = () => '';

  return { world, bar, files, serveProcess, record: (name) => readRecord(name, placeholders) };
}

/** Starts `serve` without the BUSY Bar unless the settings ask for it, since painting takes time. */
export function serveWith(world, settings = {}) {
  Object.assign(world.env, { BUSYBAR_TRANSPORT: 'off', ...settings });
  return startServe(world);
}

/** Rows by their id, so that a comparison ignores their order and a failure names the row. */
export const byId = (rows) => Object.fromEntries(rows.map((row) => [row.id, row]));

/** Lists each path in a JSON value, such as `usage[].percent`, alone and, unless it holds null, with its type. */
export function fieldsOf(value, path = '') {
  if (value === null) return [path];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => fieldsOf(item, `${path}[]`))
    : Object.entries(value).flatMap(([name, item]) => fieldsOf(item, path ? `${path}.${name}` : name));
  return [...new Set([path, ...inner])];
}
