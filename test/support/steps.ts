// Counts the steps that some code takes, which unlike its time is the same on every run and every machine.
import { Session } from 'node:inspector/promises';
import vm from 'node:vm';
import { build } from 'esbuild';

const SCRIPT_NAME = 'counted.js';

// V8 counts the blocks of our code that run, but not the work of built-in methods. So in the code's own
// context, each of those that is not given a callback counts the elements that it may have had to visit.
const COUNT_BUILT_INS = `
  globalThis.visited = 0;
  function count(prototype, names, cost) {
    for (const name of names) {
      const method = prototype[name];
      prototype[name] = function (...args) {
        const result = Reflect.apply(method, this, args);
        visited += cost(this, result);
        return result;
      };
    }
  }
  const whole = (input) => input.length;
  const copied = (_, result) => result.length;
  count(Array.prototype, ['slice', 'concat', 'join'], copied);
  count(Array.prototype, ['includes', 'indexOf', 'reverse', 'shift', 'splice'], whole);
  count(String.prototype, ['includes', 'split', 'replace', 'replaceAll', 'match'], whole);
  for (const iterable of [[], '']) count(Object.getPrototypeOf(iterable[Symbol.iterator]()), ['next'], () => 1);
`;

/**
 * Loads a module's source afresh. `stepsOf` then runs a function on its exports, and counts the steps. The
 * backtracking of a regular expression cannot be counted; the linter's regexp rules look for that.
 */
export async function loadCounted(source: string) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    globalName: 'loaded',
  });
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const context = vm.createContext({ TextEncoder });
  vm.runInContext(COUNT_BUILT_INS, context);
  vm.runInContext(outputFiles[0]?.text ?? '', context, { filename: SCRIPT_NAME });

  /** The steps since the last call. */
  async function takeCount(): Promise<number> {
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const blocks = result
      .filter(({ url }) => url === SCRIPT_NAME)
      .flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges));
    const steps = blocks.reduce((sum, { count }) => sum + count, context.visited as number);
    context.visited = 0;
    return steps;
  }

  await takeCount();
  return {
    async stepsOf(run: (loaded: unknown) => unknown): Promise<number> {
      run(context.loaded);
      return takeCount();
    },
    close: () => session.disconnect(),
  };
}
