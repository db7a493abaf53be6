// A command for each entry in the table of actions that has one.
import type { Command } from 'commander';
import type { BoardAction, SessionAction } from '../../actions/action.ts';
import { askForText } from '../../actions/dialog.ts';
import { applies } from '../../actions/offers.ts';
import { ACTIONS } from '../../actions/table.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import { translator } from '../../core/language/languages.ts';
import { refresh } from '../../plugin/refresh.ts';
import type { Context } from '../context.ts';
import { findSession } from '../find-session.ts';
import { showResult, withFailureNotification } from '../notifier.ts';

export function addActionCommands(program: Command, context: Context): void {
  for (const action of ACTIONS) {
    if (!action.command || 'variantOf' in action.command) continue;
    const { help, notifies } = action.command;
    const command = program.command(action.verb).description(help);
    const run =
      action.target === 'board'
        ? () => runOnBoard(action, context)
        : declareSessionCommand(command, action, context);
    command.action(() => (notifies ? withFailureNotification(context, run) : run()));
  }
}

/** The variant of a session's command that takes no key and acts on the whole board, if there is one. */
function boardVariantOf({
  verb,
}: SessionAction): { action: BoardAction; flag: string | undefined } | undefined {
  for (const action of ACTIONS) {
    const { command } = action;
    if (action.target === 'board' && command && 'variantOf' in command && command.variantOf === verb)
      return { action, flag: command.words[0] };
  }
  return undefined;
}

/** Declares the command's arguments, and returns the function that runs it once they are parsed. */
function declareSessionCommand(
  command: Command,
  action: SessionAction,
  context: Context,
): () => Promise<void> {
  const variant = boardVariantOf(action);
  command.argument(variant ? '[key]' : '<key>');
  if (action.argument) command.argument(action.argument.usage);
  if (variant?.flag) command.option(variant.flag, 'every session on the board');

  return async () => {
    const [key = '', ...words] = command.args;
    const hasFlag = Object.values(command.opts()).includes(true);
    if (variant?.flag && Boolean(key) === hasFlag)
      throw wrongUsage(`Give ${action.verb} either a key or ${variant.flag}.`);
    if (variant && !key) await runOnBoard(variant.action, context);
    else await runOnSession(action, key, words.length > 0 ? words.join(' ') : undefined, context);
  };
}

async function runOnBoard(action: BoardAction, context: Context): Promise<void> {
  const { system } = context;
  const loaded = await refresh('command', system);
  const result = await action.run(loaded.board, { loaded, system });
  if (result) await showResult(result, loaded.config, context);
}

async function runOnSession(
  action: SessionAction,
  key: string,
  given: string | undefined,
  context: Context,
): Promise<void> {
  const { system } = context;
  const { check, input } = action.argument ?? {};
  if (given !== undefined) check?.(given);
  const loaded = await refresh('command', system);
  const session = findSession(loaded, key);
  if (!applies(action, session)) {
    if (action.refusal) throw new Failure(action.refusal(session));
    return;
  }

  let argument = given;
  if (input && argument === undefined) {
    const question = translator(loaded.board.language)(input.prompt);
    argument = await askForText(question, input.current(session) ?? input.fallback(session), system);
    // The user has cancelled the dialog.
    if (argument === undefined) return;
  }
  const result = await action.run(session, { loaded, system }, argument);
  if (result) await showResult(result, loaded.config, context);
}
