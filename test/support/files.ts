import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export function throwawayDir(name = 'home') {
  const root = process.env.CLAUDEBAR_TEST_ROOT;
  if (!root || process.env.HOME !== root)
    throw new Error('Tests run only in a throwaway home: use `npm test`.');
  const dir = path.join(fs.mkdtempSync(`${root}/t`), name);
  fs.mkdirSync(dir);
  return dir;
}

export function write(file, content, mode?) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(
    file,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    { mode },
  );
  return file;
}

export const read = (file) => fs.readFileSync(file, 'utf8');

export function filesIn(dir) {
  if (!fs.existsSync(dir)) return [];
  return fs
    .readdirSync(dir, { recursive: true })
    .map((name) => `${dir}/${name}`)
    .filter((file) => fs.lstatSync(file).isFile())
    .sort();
}

/** Returns a value that changes if any file below `dir` is added, removed or written. */
export function snapshot(dir) {
  return filesIn(dir).map((file) => [file, fs.statSync(file).mtimeMs, read(file).length]);
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function repository(dir, branch = 'main') {
  fs.mkdirSync(dir, { recursive: true });
  git(dir, 'init', '-b', branch);
  git(dir, 'commit', '--allow-empty', '-m', 'first');
  return dir;
}

export const statusLineCommandIn = (file) => JSON.parse(read(file).replace('\ufeff', '')).statusLine?.command;
