import { Argument, type Command } from 'commander';
import { COMPLETE_COMMAND, completionScript, type Shell, SHELLS } from '../completion/scripts.ts';
import { complete } from '../completion/suggestions.ts';
import type { Context } from '../context.ts';

const HOW_TO_LOAD = `
To turn it on, add one line to your shell's start-up file:
  ~/.zshrc                    eval "$(claudebar completion zsh)"
  ~/.bashrc                   eval "$(claudebar completion bash)"
  ~/.config/fish/config.fish  claudebar completion fish | source`;

export function addCompletionCommands(program: Command, { system, terminal }: Context): void {
  program
    .command('completion')
    .description('print the script with which Tab completes commands, settings and sessions')
    .addArgument(new Argument('<shell>', 'the shell to write for').choices(SHELLS))
    .addHelpText('after', HOW_TO_LOAD)
    .action((shell: Shell) => terminal.write(completionScript(shell, system.paths.launcher)));

  // The scripts run this on each Tab, with the words up to the cursor after a `--`.
  program
    .command(COMPLETE_COMMAND, { hidden: true })
    .addArgument(new Argument('<shell>').choices(SHELLS))
    .argument('<words...>')
    .action(async (shell: Shell, words: string[]) =>
      terminal.write(await complete(shell, words, program, system)),
    );
}
