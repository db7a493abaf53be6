// Runs inside an agent's process. Passes on the answer that a waiting hook prints, if it prints one.
import { writeFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { Answer, Capabilities, Delivery } from '../../../core/model/answer.ts';

export interface Reply {
  answer: Answer;
  /** The file in which the sender looks for the outcome. */
  receipt: string;
}

/** How the plugin can answer one request. */
export interface Responder {
  capabilities: Capabilities;
  respond: (answer: Answer) => Promise<Extract<Delivery, 'taken' | 'late' | 'unreachable'>>;
}

/** Never throws, and leaves no promise to reject: the agent would show either as its own error. */
export function passOnReply(hookOutput: Readable, { respond }: Responder): void {
  async function passOn(text: string): Promise<void> {
    const { answer, receipt } = JSON.parse(text) as Reply;
    const delivery = await respond(answer).catch(() => 'unreachable');
    writeFileSync(receipt, JSON.stringify({ version: 1, delivery }), { mode: 0o600 });
  }

  let output = '';
  hookOutput
    .setEncoding('utf8')
    .on('data', (text: string) => (output += text))
    .on('error', () => undefined)
    .on('end', () => output && void passOn(output).catch(() => undefined));
}
