// Which commands build, lint or test, and which ship the work. Anything else, or anything that keeps running, is nothing.
import type { Check, Step } from '../../core/recap.ts';

export type Purpose = Check | Step;

/** Never ends, or only tells what it would do. */
const DOES_NOT_COUNT =
  /^(--(watch(All)?(=true)?|watch-path.*|continuous|ui|serve|looponfail|help|version|dry-run|list(Tests)?|collect-only|init)|-h|watch)$/;
const WATCHES_WITH_W = /^(tsc|vue-tsc|tsgo|mocha|vitest|rollup|webpack|ava|vite)$/;

const STANDALONE: [RegExp, Purpose][] = [
  [
    /^(pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|jasmine|rspec|phpunit|pest|ctest|bats|gotestsum)$/,
    'tests',
  ],
  [/^(tsc|vue-tsc|tsgo|webpack|rollup|esbuild|tsup|msbuild|javac|rustc|gcc|g\+\+|clang|clang\+\+)$/, 'build'],
  [
    /^(eslint|oxlint|stylelint|mypy|pyright|flake8|pylint|rubocop|shellcheck|swiftlint|staticcheck|phpstan)$/,
    'lint',
  ],
];

/** Programs whose first word says what they do. */
const WITH_SUBCOMMAND =
  /^(npm|pnpm|yarn|bun|deno|go|cargo|dotnet|swift|zig|mix|dart|flutter|bazel|bazelisk|buck2|stack|cabal|dune|lein|composer|rails|meson|vite|next|nuxt|astro|ng|playwright|ruff|biome|golangci-lint|docker|uv|poetry|hatch|manage\.py|artisan)$/;
/** Programs that take any number of targets. */
const WITH_TARGETS = /^(make|gmake|just|task|rake|ninja|mvnw?|gradlew?|sbt|xcodebuild|turbo|nx)$/;
/** Options whose value would be taken for the subcommand. */
const TAKES_A_VALUE =
  /^(-[CFcfjpw]|-pl|-x|--(prefix|filter|dir|cwd|workspace|project|manifest-path|directory|file)|-scheme|-project|workspace)$/;

function purposeOfName(name: string): Purpose | undefined {
  // Gradle's :app:testDebug and npm's test:unit alike.
  const words = name
    .replace(/^:.*:|^:/, '')
    .split(/[:_-]|(?=[A-Z])/)
    .map((word) => word.toLowerCase());
  if (words.some((word) => /^(watch|dev|serve|server|start|ui|open|clean|fix)$/.test(word))) return undefined;
  const [first = ''] = words;
  if (/^(t|tests?|spec|e2e|nextest|verify)$/.test(first)) return 'tests';
  if (/^(build|compile|assemble|package|typecheck|tsc|all)$/.test(first) || name === 'type-check')
    return 'build';
  if (/^(lint|clippy|vet|analyze|check)$/.test(first)) return 'lint';
  return first === 'deploy' || first === 'publish' ? 'deploy' : undefined;
}

function purposesOfTargets(program: string, targets: string[]): Purpose[] {
  if (targets.length === 0) return /make|ninja|xcodebuild/.test(program) ? ['build'] : [];
  if (targets.some((target) => /watch|serve|^~|^dev$|^start$|Run$|:run$/.test(target))) return [];
  return targets.flatMap((target) => {
    if (target === 'install' && program.startsWith('mvn')) return 'build';
    return target === 'check' && /make|gradle/.test(program) ? 'tests' : (purposeOfName(target) ?? []);
  });
}

/** `args` follow a program that is no wrapper. */
export function purposesOf(program: string, args: string[]): Purpose[] {
  if (args.some((arg) => DOES_NOT_COUNT.test(arg) || (arg === '-w' && WATCHES_WITH_W.test(program))))
    return [];
  if (/make|^git$/.test(program) && args.includes('-n') && !args.includes('commit')) return [];
  const words = args.filter(
    (arg, index) =>
      !/^[-+]|=|^\d+$/.test(arg) && !TAKES_A_VALUE.test(arg) && !TAKES_A_VALUE.test(args[index - 1] ?? ''),
  );
  const [first = '', second = ''] = words;

  const standalone = STANDALONE.find(([pattern]) => pattern.test(program))?.[1];
  if (standalone) return /^(dev|serve|list|init)$/.test(first) ? [] : [standalone];
  if (WITH_TARGETS.test(program)) return [...new Set(purposesOfTargets(program, words))];
  if (program === 'git') return first === 'commit' || first === 'push' ? [first] : [];
  if (program === 'node') return args.includes('--test') ? ['tests'] : [];
  if (program === 'cmake') return args.includes('--build') ? ['build'] : [];
  if (/^(vercel|netlify|fly|flyctl|wrangler|firebase|cdk|serverless)$/.test(program))
    return first === 'deploy' ? ['deploy'] : [];
  if (program === 'cypress' || program === 'golangci-lint')
    return first !== 'run' ? [] : program === 'cypress' ? ['tests'] : ['lint'];
  if (program === 'cargo' && (first === 'check' || args.includes('--no-run'))) return ['build'];
  if (!WITH_SUBCOMMAND.test(program)) return [];

  const runsScripts = /^(npm|pnpm|yarn|bun|deno|composer)$/.test(program);
  const name = runsScripts && /^(run|run-script|task)$/.test(first) ? second : first;
  // `yarn jest` runs the program of that name.
  const asProgram = runsScripts ? STANDALONE.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  const purpose = purposeOfName(name) ?? asProgram;
  // `dotnet publish` only builds.
  return purpose ? [program === 'dotnet' && purpose === 'deploy' ? 'build' : purpose] : [];
}
