// Finds the builds, tests and commits in a shell command line, and how much its exit status says about each.
import parse from 'shell-quote/parse.js';
import { type Purpose, purposesOf } from './toolchains.ts';

export interface ShellFinding {
  purpose: Purpose;
  /**
   * What the line's exit status says about this command. `proves`: both success and failure are this
   * command's. `implies`: success is, but a failure may be another command's. `hides`: neither is.
   */
  status: 'proves' | 'implies' | 'hides';
}

interface SimpleCommand {
  words: string[];
  /** The operator after the command; empty for the last command. */
  next: string;
  /** The brackets that the command is in, outermost first. */
  groups: BracketGroup[];
}

interface BracketGroup {
  /** The group may not run at all, or its exit status is discarded or inverted. */
  hides: boolean;
  /** For a `$(…)` group, the command that contains it. */
  outerCommand?: SimpleCommand;
}

const LONGEST_LINE = 20_000;
const OPERATOR = /^(&&|\|\||;|\|&?|&)$/;
const HERE_DOCUMENT = /<<-?\s*\\?(['"]?)([\w-]+)\1([^\n]*)\n[^]*?^\s*\2$/gm;
const QUOTED_OR_HASH = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|\$\{[^}]*\}|((?<![^\s;&|(])#.*)|#/g;
const CANNOT_FAIL = /^(echo|printf|true|cd|popd|tail|head|tee|cat)$/;
const WRAPPER =
  /^(\w+=\S*|!|if|elif|then|else|while|until|do|time|timeout|nice|sudo|env|command|exec|nohup|stdbuf|xvfb-run|cross-env|dotenv|caffeinate|npx|bunx|pnpx|uvx|php|python[\d.]*|(npm|pnpm|yarn|bun|bundle|mise|asdf) (exec|dlx|x)|(uv|poetry|pipenv|pdm|hatch|rye|coverage|conda) run)$/;
/** Matches a wrapper and one of its options that takes a value, which could be mistaken for the program. */
const WRAPPER_VALUE =
  /^(\S+ (--(with|from|package|python|project|directory|group|extra|filter)|-[nk])|(?!python)\S+ -[us]|(?!time )\S+ -p|python\S* -[WXc]|env -C|dotenv -e)$/;

function tokensOf(line: string): ReturnType<typeof parse> {
  const script = line
    .replace(HERE_DOCUMENT, '$3')
    // The parser would take any #, even inside a word, for a comment that runs to the end of the script.
    .replace(QUOTED_OR_HASH, (text, comment) => (comment || text === '\\\n' ? '' : text === '#' ? '_' : text))
    .replace(/\d?>&\d|&>/g, (redirection) => (redirection === '&>' ? '>' : ''))
    .replace(/(&&|\|)\s*\n/g, '$1 ')
    .replaceAll('$(', '_ <(')
    .replaceAll('\n', ' ; ');
  return parse(script, (name) => `$${name}`);
}

/** Splits a line into its simple commands. A command inside `$(…)` comes before the one that contains it. */
function simpleCommands(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], next: '', groups: [] };
  let isRedirected = false;
  const startCommandIn = (groups: BracketGroup[]): void => {
    if (current.words.length > 0) commands.push(current);
    current = { words: [], next: '', groups };
  };
  let previous = '';
  for (const token of tokensOf(line)) {
    const word = typeof token === 'string' ? token : undefined;
    const { words, groups } = current;
    const isBrace =
      (word === '{' && /^(!|time|then|else|do|function .*|)$/.test(words.join(' '))) ||
      (word === '}' && words.length === 0);
    const op = isBrace ? word : typeof token === 'object' && 'op' in token ? token.op : '';
    if (op === '<(' || op === '>(') {
      current = { words: [], next: '', groups: [...groups, { hides: true, outerCommand: current }] };
    } else if (op === '(' || op === '{') {
      // A bracket after `)` opens the body of a function.
      const hides = previous === '||' || previous === ')' || words[0] === '!' || words[0] === 'function';
      startCommandIn([...groups, { hides }]);
    } else if (op === ')' || op === '}') {
      startCommandIn(groups.slice(0, -1));
      current = groups.at(-1)?.outerCommand ?? current;
      const last = commands.at(-1);
      if (last?.next === ';' && last.groups.length >= groups.length) last.next = '';
    } else if (OPERATOR.test(op)) {
      startCommandIn(groups);
      const last = commands.at(-1);
      if (last?.next === '') last.next = op;
    } else if (word !== undefined && !isRedirected) words.push(word);
    isRedirected = /[<>][^(]*$/.test(op);
    previous = op;
  }
  startCommandIn([]);
  const last = commands.at(-1);
  if (last?.next === ';') last.next = '';
  return commands;
}

function withoutWrappers(words: string[]): string[] {
  const [first = '', second] = words.map((word) =>
    /^\w+=/.test(word) ? 'NAME=' : word.slice(word.lastIndexOf('/') + 1),
  );
  // `command -v` only looks the program up, and does not run it.
  if (first === 'command' && /^-v$/i.test(second ?? '')) return [];
  const length = WRAPPER.test(`${first} ${second}`) ? 2 : WRAPPER.test(first) ? 1 : 0;
  if (length === 0) return [first, ...words.slice(1)];
  const rest = words.slice(length);
  const start = rest.findIndex(
    (word, index) => !/^(-|[\d.]+[smh]?$)/.test(word) && !WRAPPER_VALUE.test(`${first} ${rest[index - 1]}`),
  );
  return start < 0 ? [] : withoutWrappers(rest.slice(start));
}

function findingsOfSimple(words: string[]): ShellFinding[] {
  const [program = '', ...args] = withoutWrappers(words);
  const inner = /^(ba|z|da)?sh$/.test(program) && args[args.findIndex((arg) => /^-\w*c$/.test(arg)) + 1];
  if (inner && inner !== args[0]) return findingsIn(inner);
  return purposesOf(program.replace(/@.*/, ''), args).map((purpose) => ({
    purpose,
    status: words[0] === '!' ? 'hides' : 'proves',
  }));
}

export function findingsIn(line: string): ShellFinding[] {
  let commands: SimpleCommand[];
  try {
    commands = line.length > LONGEST_LINE ? [] : simpleCommands(line);
  } catch {
    // The line uses syntax that the parser does not know.
    return [];
  }
  return commands.flatMap(({ words, groups }, index) => {
    const pipefailCommand = commands
      .slice(0, index)
      .findLast(
        (command) =>
          command.words[0] === 'set' &&
          command.words.includes('pipefail') &&
          command.groups.every((group) => groups.includes(group)),
      );
    const hasPipefail = pipefailCommand !== undefined && !pipefailCommand.words.includes('+o');
    const passesStatusOn = ({ next }: SimpleCommand): boolean =>
      next === '' || next === '&&' || (next.startsWith('|') && next !== '||' && hasPipefail);
    const tail = commands
      .slice(index)
      .filter((later) => !later.groups.some(({ outerCommand }) => outerCommand));
    const isHidden =
      groups.some(({ hides }) => hides) ||
      !tail.every(passesStatusOn) ||
      commands.slice(0, index).findLast((earlier) => !earlier.groups.some(({ outerCommand }) => outerCommand))
        ?.next === '||';
    const isShared = tail.slice(1).some((later) => !CANNOT_FAIL.test(later.words[0] ?? ''));
    return findingsOfSimple(words).map(({ purpose, status }): ShellFinding => {
      if (isHidden || status === 'hides') return { purpose, status: 'hides' };
      return { purpose, status: isShared ? 'implies' : status };
    });
  });
}
