// `claudebar answer`, which the menu's items run too.
import { Argument, type Command, Option } from 'commander';
import { answerRequest } from '../../actions/answer/answer.ts';
import { findAsker } from '../../actions/answer/refusals.ts';
import { readBoard } from '../../board/read.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import { translator } from '../../core/language/languages.ts';
import { type Answer, ANSWER_VERBS, type AnswerVerb } from '../../core/model/answer.ts';
import { REQUEST_ID } from '../../core/model/request.ts';
import { COMPLETE_ROUTE_COMMAND, completeRoute } from '../../hooks/answering/complete-route.ts';
import type { Context } from '../context.ts';
import { showResult, withFailureNotification } from '../notifier.ts';
import { askForAnswer, parseAnswer } from './answer-input.ts';

/** A click carries no free text, so the menu has these flags of its own. */
interface MenuFlags {
  fromMenu?: boolean;
  /** Asks for the reason or the choices in a desktop dialog. */
  ask?: boolean;
  /** The number of an option, from 1. */
  option?: string;
}

const EXAMPLES = `
claudebar show prints a request with its id. This needs claudebar install --answers.
  claudebar answer <id> allow
  claudebar answer <id> deny Use the fast script
  claudebar answer <id> choose Postgres "API, CLI"

choose takes one answer for each question: an option's label or number, a list
of them if several may be chosen, or your own words. For a plan, allow approves
it, always also accepts its edits, and deny sends it back.`;

export function addAnswerCommands(program: Command, context: Context): void {
  program
    .command('answer')
    .description('allow, deny or answer a request, without going to its terminal')
    .argument('<id>', "the request's id", parseRequestId)
    .addArgument(new Argument('<verb>', 'the answer').choices(ANSWER_VERBS))
    .argument('[text...]', 'the reason for deny, or the answers for choose')
    .addOption(new Option('--from-menu').hideHelp())
    .addOption(new Option('--ask').hideHelp())
    .addOption(new Option('--option <number>').hideHelp())
    // A reason often names a flag.
    .allowUnknownOption()
    .addHelpText('after', EXAMPLES)
    .action((id: string, verb: AnswerVerb, words: string[], flags: MenuFlags) => {
      const run = (): Promise<void> => runAnswer(id, verb, words, flags, context);
      return flags.fromMenu ? withFailureNotification(context, run) : run();
    });

  program
    .command(COMPLETE_ROUTE_COMMAND)
    .description('ask an agent which answers a request takes')
    .argument('<id>', "the request's id", parseRequestId)
    .action((id: string) => completeRoute(id, context.system));
}

function parseRequestId(text: string): string {
  if (REQUEST_ID.test(text)) return text;
  throw wrongUsage("That is not a request's id", 'claudebar show <session> prints it');
}

async function runAnswer(
  id: string,
  verb: AnswerVerb,
  words: string[],
  flags: MenuFlags,
  context: Context,
): Promise<void> {
  const { system, terminal } = context;
  const loaded = await readBoard(system);
  const request = findAsker(id, loaded)?.request ?? undefined;
  let answer: Answer | undefined;
  if (flags.ask) answer = await askForAnswer(verb, request, translator(loaded.board.language), system);
  else if (flags.option && verb === 'choose')
    answer = { verb, choices: [{ options: [Number(flags.option) - 1] }] };
  else answer = parseAnswer(verb, words, request);
  // The user has cancelled the dialog.
  if (!answer) return;
  const surface = flags.fromMenu ? 'menu' : 'command';
  const { ok, message } = await answerRequest({ id, answer, surface }, () => readBoard(system), system);
  if (!ok) throw new Failure(message);
  if (flags.fromMenu) await showResult({ notice: message }, loaded.config, context);
  else terminal.write(`${message}\n`);
}
