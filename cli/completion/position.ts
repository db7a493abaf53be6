// Works out what the word under the cursor is, from the words before it and the commands' own declarations.
import type { Argument, Command, Option } from 'commander';

export interface Position {
  command: Command;
  /** The arguments that the command has been given so far, without its options. */
  given: string[];
  /** The option whose value comes next, if the last word was one that takes a value. */
  option?: Option;
  /** There has been no `--`. */
  takesOptions: boolean;
}

export function optionNamed(command: Command, flag: string): Option | undefined {
  return command.options.find(({ long, short }) => flag === long || flag === short);
}

function advance(position: Position, word: string): Position {
  const { command, given, option, takesOptions } = position;
  // Bash splits --host=tmux into three words.
  if (option) return word === '=' ? position : { ...position, option: undefined };
  if (takesOptions && word === '--') return { ...position, takesOptions: false };
  if (takesOptions && word.startsWith('-')) {
    const named = optionNamed(command, word);
    return named?.required ? { ...position, option: named } : position;
  }
  // `help` takes the same words as the command that it is under.
  if (word === 'help' && given.length === 0 && command.commands.length > 0) return position;
  const subcommand = given.length === 0 && command.commands.find((candidate) => candidate.name() === word);
  return subcommand ? { ...position, command: subcommand } : { ...position, given: [...given, word] };
}

export function positionAfter(words: string[], program: Command): Position {
  return words.reduce(advance, { command: program, given: [], takesOptions: true });
}

export function argumentAt({ command, given }: Position): Argument | undefined {
  return command.registeredArguments[given.length];
}
