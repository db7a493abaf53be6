// Finds the builds, tests and commits in a shell command line, and how much its exit status says about each.
import parse from 'shell-quote/parse.js';
import { type Purpose, purposesOf } from './toolchains.ts';

export interface Finding {
  purpose: Purpose;
  /** `proves`: success and failure are both its own. `implies`: only success is. `hides`: neither is. */
  status: 'proves' | 'implies' | 'hides';
}

interface Simple {
  words: string[];
  /** The operator after it; empty for the last. */
  next: string;
}

const LONGEST_LINE = 20_000;
const OPERATOR = /^(&&|\|\||;|\|&?|&)$/;
const CANNOT_FAIL = /^(echo|printf|true|cd|popd|tail|head|tee|cat)$/;
const WRAPPER =
  /^(\w+=\S*|[{!]|time|timeout|nice|sudo|env|command|exec|nohup|stdbuf|xvfb-run|cross-env|dotenv|caffeinate|npx|bunx|pnpx|uvx|php|python[\d.]*|(npm|pnpm|yarn|bun|bundle|mise|asdf) (exec|dlx|x)|(uv|poetry|pipenv|pdm|hatch|rye|coverage|conda) run)$/;
const WRAPPER_VALUE =
  /^(--with|--from|--package|--python|--project|--directory|--group|--extra|-u|-n|-p|-s|-k)$/;

function simpleCommands(line: string): Simple[] {
  const script = line
    .replace(/<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[^]*?^\s*\2$/gm, '$3')
    .replace(/^\s*#.*$|\\\n/gm, '')
    .replace(/\d?>&\d|&>/g, (redirection) => (redirection === '&>' ? '>' : ''))
    .replace(/(&&|\|)\s*\n/g, '$1 ')
    // The parser would take a comment to run to the end of the whole script.
    .replace(/ #[^'"\n]*$/gm, '')
    .replaceAll('\n', ' ; ');
  const commands: Simple[] = [{ words: [], next: '' }];
  let isRedirected = false;
  for (const token of parse(script, (name) => `$${name}`)) {
    const current = commands.at(-1) ?? { words: [], next: '' };
    const op = typeof token === 'object' && 'op' in token ? token.op : '';
    if (typeof token === 'string' && !isRedirected) current.words.push(token);
    if (OPERATOR.test(op) && current.words.length > 0) commands.push({ words: [], next: '' });
    if (OPERATOR.test(op) && current.words.length > 0) current.next = op;
    isRedirected = /[<>]/.test(op);
  }
  const real = commands.filter(({ words }) => words.length > 0 && words[0] !== '}');
  return real.map((command, index) =>
    index === real.length - 1 && command.next === ';' ? { ...command, next: '' } : command,
  );
}

function withoutWrappers(words: string[]): string[] {
  const [first = '', second] = words.map((word) =>
    /^\w+=/.test(word) ? 'NAME=' : word.slice(word.lastIndexOf('/') + 1),
  );
  const length = WRAPPER.test(`${first} ${second}`) ? 2 : WRAPPER.test(first) ? 1 : 0;
  if (length === 0) return [first, ...words.slice(1)];
  const rest = words.slice(length);
  const start = rest.findIndex(
    (word, index) => !/^(-|[\d.]+[smh]?$)/.test(word) && !WRAPPER_VALUE.test(rest[index - 1] ?? ''),
  );
  return start < 0 ? [] : withoutWrappers(rest.slice(start));
}

function findingsOfSimple(words: string[]): Finding[] {
  const [program = '', ...args] = withoutWrappers(words);
  const inner = /^(ba|z|da)?sh$/.test(program) && args[args.findIndex((arg) => /^-\w*c$/.test(arg)) + 1];
  if (inner && inner !== args[0]) return findingsIn(inner);
  return purposesOf(program.replace(/@.*/, ''), args).map((purpose) => ({
    purpose,
    status: words[0] === '!' ? 'hides' : 'proves',
  }));
}

export function findingsIn(line: string): Finding[] {
  let commands: Simple[];
  try {
    commands = line.length > LONGEST_LINE ? [] : simpleCommands(line);
  } catch {
    // Syntax that the parser does not know.
    return [];
  }
  return commands.flatMap(({ words }, index) => {
    const setting = commands
      .slice(0, index)
      .findLast((command) => command.words[0] === 'set' && command.words.includes('pipefail'));
    const hasPipefail = setting !== undefined && !setting.words.includes('+o');
    const passesOn = ({ next }: Simple): boolean =>
      next === '' || next === '&&' || (next.startsWith('|') && next !== '||' && hasPipefail);
    const tail = commands.slice(index);
    const isHidden = !tail.every(passesOn) || commands[index - 1]?.next === '||';
    const isShared = tail.slice(1).some((later) => !CANNOT_FAIL.test(later.words[0] ?? ''));
    return findingsOfSimple(words).map(({ purpose, status }): Finding => {
      if (isHidden || status === 'hides') return { purpose, status: 'hides' };
      return { purpose, status: isShared ? 'implies' : status };
    });
  });
}
