// `claudebar answer`, which the menu's items run too.
import { Argument, type Command, Option } from 'commander';
import { answerRequest } from '../../actions/answer/answer.ts';
import { choiceOfNumbers, choiceOfWords } from '../../actions/answer/choices.ts';
import { findAsker } from '../../actions/answer/refusals.ts';
import { askForText } from '../../actions/dialog.ts';
import { type LoadedBoard, readBoard } from '../../board/read.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import { translator } from '../../core/language/languages.ts';
import {
  type Answer,
  ANSWER_VERBS,
  type AnswerVerb,
  type Choice,
  LONGEST_ANSWER_TEXT,
} from '../../core/model/answer.ts';
import type { Question } from '../../core/model/request.ts';
import { COMPLETE_ROUTE_COMMAND, completeRoute } from '../../hooks/answering/complete-route.ts';
import type { Context } from '../context.ts';
import { showResult, withFailureNotification } from '../notifier.ts';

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

choose takes one answer for each question: an option's label, a list of labels
if several may be chosen, or your own words. For a plan, allow approves it,
always also accepts its edits, and deny sends it back.`;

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
  if (/^[\w-]{1,64}$/.test(text)) return text;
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
  const answer = flags.ask
    ? await askForAnswer(id, verb, loaded, context)
    : parseAnswer(verb, words, flags, findAsker(id, loaded)?.request?.questions ?? []);
  // The user has cancelled the dialog.
  if (!answer) return;
  const surface = flags.fromMenu ? 'menu' : 'command';
  const { ok, message } = await answerRequest({ id, answer, surface }, () => readBoard(system), system);
  if (!ok) throw new Failure(message);
  if (flags.fromMenu) await showResult({ notice: message }, loaded.config, context);
  else terminal.write(`${message}\n`);
}

/** `questions` is empty if the request is gone or is no question, which the attempt to answer then says. */
function parseAnswer(
  verb: AnswerVerb,
  words: string[],
  { option }: MenuFlags,
  questions: Question[],
): Answer {
  if (words.join(' ').length > LONGEST_ANSWER_TEXT)
    throw wrongUsage(`An answer can have at most ${LONGEST_ANSWER_TEXT} characters.`);
  if (verb === 'deny') return { verb, reason: words.join(' ').trim() || undefined };
  if (verb !== 'choose') {
    if (words.length > 0) throw wrongUsage(`${verb} takes no further words.`);
    return { verb };
  }
  if (option !== undefined) return { verb, choices: [{ options: [Number(option) - 1] }] };
  const [only] = questions.length === 1 ? questions : [];
  if (only?.multiple && words.length > 0) return { verb, choices: [choiceOfWords(words, only)] };
  if (questions.length > 0 && words.length !== questions.length)
    throw wrongUsage(
      `That request takes ${questions.length} answer(s), one for each question, and got ${words.length}`,
      'quote an answer of several words',
    );
  return { verb, choices: questions.map((question, index) => choiceOfWords([words[index] ?? ''], question)) };
}

async function askForAnswer(
  id: string,
  verb: AnswerVerb,
  loaded: LoadedBoard,
  { system }: Context,
): Promise<Answer | undefined> {
  const say = translator(loaded.board.language);
  const request = findAsker(id, loaded)?.request;
  if (verb !== 'choose') {
    const reason = request ? await askForText(say('reasonPrompt'), '', system) : '';
    return reason === undefined ? undefined : { verb: 'deny', reason: reason.trim() || undefined };
  }
  const questions = request?.questions ?? [];
  const choices: Choice[] = [];
  for (const [index, question] of questions.entries()) {
    const prompt = [
      say('questionOf', index + 1, questions.length),
      question.question,
      ...question.options.map(({ label }, option) => `${option + 1}. ${label}`),
      say(question.multiple ? 'numbersPrompt' : 'numberPrompt'),
    ];
    const typed = await askForText(prompt.join('\n'), '', system);
    if (typed === undefined) return undefined;
    choices.push(choiceOfNumbers(typed, question));
  }
  return { verb, choices };
}
