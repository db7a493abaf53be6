// The terminal that a command reads from and writes to, behind an interface that tests can replace.
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Failure, hasCode } from '../core/base/errors.ts';
import type { Screen } from '../render/terminal/styled-line.ts';
import type { SetupTerminal } from '../setup/context.ts';

export interface CommandTerminal extends SetupTerminal {
  screen: Screen;
  /** Aborted once a write has found that the reader of stdout is gone. */
  outputClosed?: AbortSignal;
  /** Reads all of stdin. Returns an empty string if stdin is a terminal. */
  readInput: () => Promise<string>;
  /** Asks for a line of text. Returns undefined if the user presses Ctrl+C or Ctrl+D. */
  ask: (question: string) => Promise<string | undefined>;
}

/** Readline closes on both Ctrl+C and Ctrl+D, and only in some versions of Node rejects its promise then. */
function ask(question: string): Promise<string | undefined> {
  const { stdin, stdout } = process;
  const prompt = createInterface({ input: stdin, output: stdout });
  return new Promise((resolve) => {
    function cancel(): void {
      stdout.write('\n');
      resolve(undefined);
    }
    prompt.once('close', cancel);
    prompt.question(`${question} `, (answer) => {
      prompt.off('close', cancel).close();
      resolve(answer);
    });
  });
}

export function realTerminal(): CommandTerminal {
  const { stdin, stdout, stderr, env } = process;
  const output = new AbortController();
  stdout.on('error', (error) => {
    // EPIPE only means that the reader has closed the pipe, as `head` does.
    if (!hasCode(error, 'EPIPE')) throw error;
    output.abort();
  });
  const isAttended = Boolean(stdin.isTTY && stdout.isTTY);
  return {
    isAttended,
    outputClosed: output.signal,
    screen: {
      columns: stdout.columns || Number(env.COLUMNS) || Infinity,
      colour: stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb',
    },
    readInput: async () => (stdin.isTTY ? '' : text(stdin)),
    write(text) {
      stdout.write(text);
    },
    writeError(text) {
      stderr.write(text);
    },
    ask,
    async confirm(question) {
      if (!isAttended) return false;
      const answer = await ask(`${question} [Y/n]`);
      if (answer === undefined) throw new Failure('Cancelled.');
      return /^(y|yes|)$/i.test(answer.trim());
    },
  };
}
