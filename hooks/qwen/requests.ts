// What Qwen Code asks for.
import type { Ask } from '../../core/model/events.ts';
import { askAboutPlan, askToCall, askToRun, textIn } from '../shared/requests/content.ts';
import { askToEdit, askToWrite, nameFile } from '../shared/requests/files.ts';
import { askQuestions } from '../shared/requests/questions.ts';

export function askFor(call: string, tool: string, input: Record<string, unknown>, cwd: string): Ask {
  const text = (name: string): string => textIn(input, name);
  switch (tool) {
    case 'ask_user_question':
      return askQuestions(call, input.questions);
    case 'exit_plan_mode':
      return askAboutPlan(call, text('plan'));
    case 'run_shell_command':
      return askToRun(call, text('command'), text('description'));
    case 'write_file':
      return askToWrite(call, nameFile(text('file_path'), cwd), text('content'));
    case 'edit':
      return askToEdit(call, nameFile(text('file_path'), cwd), input);
    default:
      return askToCall(call, tool, input);
  }
}
