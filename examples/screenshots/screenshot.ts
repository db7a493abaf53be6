// Draws the pictures in docs/ from what the installed product prints for the demo's sessions.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import type { Session } from '../../core/model/session.ts';
import { demoBoard } from '../../render/demo.ts';
import { POSES } from '../../render/pixel/subject.ts';
import { parseSwiftBar } from '../../test/support/menu-parsers.ts';
import { type Actor, addActor, openStage } from '../support/installed-home.ts';
import { barSheet } from './bar-sheet.ts';
import { menuSvg } from './menu-svg.ts';
import { pagePicture } from './page-picture.ts';
import { terminalSvg } from './terminal-svg.ts';

/** The transcript of a turn that has done what the recap says. */
function work(actor: Actor, { since, recap, prompt }: Session): void {
  const write = (type: string, content: unknown, toolUseResult?: object): void => {
    const line = {
      type,
      timestamp: new Date(since - 1).toISOString(),
      message: { model: 'claude-opus-5-6', content },
      toolUseResult,
    };
    fs.appendFileSync(actor.transcript, `${JSON.stringify(line)}\n`);
  };
  const use = (name: string, input: object, result?: object): void => {
    write('assistant', [{ type: 'tool_use', id: name, name, input }]);
    if (result) write('user', [{ type: 'tool_result', tool_use_id: name }], result);
  };
  const { files = 0, added = 0, removed = 0, checks, tasks } = recap ?? {};
  write('user', prompt ?? 'go on');
  for (let file = 0; file < files; file++) {
    const lines = file > 0 ? [] : [...'+'.repeat(added), ...'-'.repeat(removed)];
    use('Edit', {}, { filePath: `/${file}`, structuredPatch: [{ lines }] });
  }
  if (checks?.tests) use('Bash', { command: 'npm test' }, {});
  if (!tasks) return write('assistant', []);
  use(
    'TodoWrite',
    {},
    {
      newTodos: Array.from({ length: tasks.total }, (_, n) => ({
        status: n < tasks.done ? 'completed' : 'pending',
      })),
    },
  );
  use('Edit', { file_path: '/queue.ts' });
}

/** Fires the hooks, and writes the registry entry, with which Claude Code would arrive at this state. */
function act(actor: Actor, { state, since, title, prompt, detail, backgroundShell }: Session): void {
  actor.hook('UserPromptSubmit', since - 2, { prompt: prompt ?? 'go on' });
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
const statusLines: string[] = [];
const actors = demoBoard(Date.now()).sessions.map((session) => {
  const actor = addActor(stage, session.project, session.branch ?? '');
  work(actor, session);
  act(actor, session);
  return { actor, session };
});
for (const { actor } of actors.filter(({ session }) => session.recap).reverse()) {
  const options = {
    env: { ...actor.env, COLUMNS: '100' },
    input: JSON.stringify(actor.statusInput()),
    encoding: 'utf8',
  } as const;
  statusLines.push(execFileSync(stage.system.paths.launcher, ['statusline'], options));
}
const menu = execFileSync(stage.plugin, { env: { ...stage.env, SWIFTBAR: '1' }, encoding: 'utf8' });

const pictures = {
  'board.svg': menuSvg(parseSwiftBar(menu)),
  'statusline.svg': terminalSvg(statusLines.join('\n').trimEnd()),
  'floating-board.png': await pagePicture(stage),
  'busybar.png': barSheet(stage, ['working', 'permission']),
  'busybar-states.png': barSheet(stage, POSES),
};
for (const [name, content] of Object.entries(pictures)) {
  fs.writeFileSync(new URL(`../../docs/${name}`, import.meta.url), content);
  console.log(`Wrote docs/${name}`);
}
