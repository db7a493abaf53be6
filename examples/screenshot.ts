// Draws docs/board.svg from what the installed plugin prints for the demo's sessions.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { demoBoard } from '../cli/demo.ts';
import type { Session } from '../core/session.ts';
import { parseSwiftBar } from '../test/support/menu-parsers.ts';
import { menuSvg } from './menu-svg.ts';
import { type Actor, addActor, openStage } from './stage.ts';

/** Fires the hooks, and writes the registry entry, with which Claude Code would arrive at this state. */
function act(actor: Actor, { state, since, title, prompt, detail, backgroundShell }: Session): void {
  actor.hook('UserPromptSubmit', since - 1, { prompt: prompt ?? 'go on' });
  if (title) fs.appendFileSync(actor.transcript, `${JSON.stringify({ type: 'ai-title', aiTitle: title })}\n`);
  switch (state) {
    case 'permission':
      actor.hook('PermissionRequest', since, { tool_name: 'Bash', tool_input: { command: detail } });
      return actor.register('waiting', since, 'permission prompt');
    case 'waiting':
      actor.hook('PermissionRequest', since, {
        tool_name: 'AskUserQuestion',
        tool_input: { questions: [{ question: detail }] },
      });
      return actor.register('waiting', since, 'input needed');
    case 'error':
      actor.hook('StopFailure', since, { error: 'rate_limit', last_assistant_message: detail });
      return actor.register('idle', since);
    case 'ready':
      actor.hook('Stop', since);
      return actor.register(backgroundShell ? 'shell' : 'idle', since);
    case 'working':
      return actor.register('busy', since);
  }
}

const stage = openStage();
for (const session of demoBoard(Date.now()).sessions)
  act(addActor(stage, session.project, session.branch ?? ''), session);

const output = execFileSync(stage.plugin, { env: { ...stage.env, SWIFTBAR: '1' }, encoding: 'utf8' });
fs.writeFileSync(new URL('../docs/board.svg', import.meta.url), menuSvg(parseSwiftBar(output)));
console.log('Wrote docs/board.svg');
