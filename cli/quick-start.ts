// Starts the hook or the menu from V8's compiled code, saved by an earlier run. Compiling the bundle anew
// would cost more than all its work. Imports nothing of ours, which would have to be compiled first.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

const [, self = '', command] = process.argv;
const bundle = `${path.dirname(self)}/${command}.cjs`;
const source = fs.readFileSync(bundle, 'utf8');
// V8 checks only its own version and the source's length, so the file is named after the bundle's hash.
const cacheDir = `${path.dirname(self)}/../cache`;
const cacheFile = `${cacheDir}/${command}-${/\w*/.exec(source.slice(2, 18))?.[0]}.v8`;
const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;

const script = new vm.Script(`(require) => {${source}\n}`, { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected) process.once('beforeExit', saveCompiledCode);
(script.runInThisContext() as (load: NodeJS.Require) => void)(require);

function saveCompiledCode(): void {
  try {
    fs.mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${cacheFile}.${process.pid}.tmp`, script.createCachedData(), { mode: 0o600 });
    fs.renameSync(`${cacheFile}.${process.pid}.tmp`, cacheFile);
  } catch {
    // The next start is merely slower.
  }
}
