// A world with answering on, whose Claude Code treats a hook's decision as the real one was measured to.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { readRoute } from '../../core/store/answer-routes.ts';
import { takeReply } from '../../core/store/replies.ts';
import { requestFile } from '../../core/store/requests.ts';
import { openRoute } from '../../hooks/answering/open-route.ts';
import { handleHook } from '../../hooks/run-hook.ts';
import { read, write } from './files.ts';
import { called, createWorld, returned } from './world.ts';

export const RULE = {
  type: 'addRules',
  rules: [{ toolName: 'Bash', ruleContent: 'npm publish' }],
  behavior: 'allow',
  destination: 'localSettings',
};

const options = (...labels) => labels.map((label) => ({ label, description: `About ${label}` }));
export const DATABASE = { question: 'Which database?', options: options('SQLite', 'Postgres') };
export const PARTS = {
  question: 'Which parts?',
  multiSelect: true,
  options: options('API', 'Web, mobile', 'CLI'),
};

/** Each function in `world.meanwhile` runs whenever the product sleeps, as another process would. */
export function answeringWorld(worldOptions = {}) {
  const world = createWorld(worldOptions);
  const { system } = world;
  write(world.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [], answers: true });
  world.meanwhile = [];
  world.system = (env) => ({
    ...system(env),
    async sleep(ms) {
      world.pass(ms);
      for (const step of world.meanwhile) await step();
      await delay(1);
    },
  });
  world.answerLog = () =>
    read(world.paths.answerLog)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return world;
}

/** Runs a hook as the launcher would. `onReply` gets what the waiting hook prints, if it waits. */
export async function fireRequest(world, agent, call, env, onReply?) {
  const system = world.system(env);
  let stored;
  world.pass(10);
  handleHook(agent, { at: world.now, ...call }, system, (...args) => (stored = args));
  const [id] = stored;
  const waits = await openRoute(agent, ...stored, system);
  if (!waits) return { id, waits };
  const pidFile = write(requestFile(world.paths, id, 'waiter'), `1 ${process.pid} 0`);
  world.meanwhile.push(async () => {
    if (!fs.existsSync(pidFile)) return;
    const reply = readRoute(world.paths, id) && takeReply(world.paths, id);
    if (reply || !readRoute(world.paths, id)) fs.rmSync(pidFile);
    if (reply) await onReply(JSON.parse(reply));
  });
  return { id, waits };
}

let calls = 0;

/** Opens a dialog in a session of `world.claude()`. */
export async function openDialog(
  world,
  session,
  tool = 'Bash',
  input = { command: 'npm publish' },
  more = {},
) {
  const { env, registry, payload: fields, isSlow = false } = more;
  const call = `toolu_${++calls}`;
  const proof = (decision) => ({
    type: 'attachment',
    attachment: {
      type: 'hook_permission_decision',
      decision,
      toolUseID: call,
      hookEvent: 'PermissionRequest',
    },
  });
  const dialog = {
    isOpen: true,
    /** Everything that the hook printed, whether or not it counted. */
    decisions: [],
    /** Runs between the hook's taking its reply and Claude Code's reading it. */
    beforeDecision() {},
    close(...lines) {
      dialog.isOpen = false;
      session.openDialogs--;
      session.append(...lines);
      if (session.openDialogs === 0) session.register('busy', registry);
    },
    approveInTerminal: () =>
      dialog.close({ type: 'call-started', toolUseId: call }, ...(isSlow ? [] : [returned(call)])),
    refuseInTerminal: () => dialog.close(returned(call)),
  };

  function decide({ hookSpecificOutput: { decision } }) {
    dialog.decisions.push(decision);
    dialog.beforeDecision();
    if (!dialog.isOpen) return;
    if (decision.behavior === 'allow' && isSlow) dialog.close({ type: 'call-started', toolUseId: call });
    else dialog.close(proof(decision.behavior), returned(call));
  }

  session.openDialogs = (session.openDialogs ?? 0) + 1;
  session.append(called(call, tool, input));
  const waitingFor = tool === 'AskUserQuestion' ? 'input needed' : 'permission prompt';
  if (session.openDialogs === 1) session.register('waiting', { waitingFor, ...registry });
  const payload = {
    hook_event_name: 'PermissionRequest',
    session_id: session.id,
    cwd: JSON.parse(read(session.registryFile)).cwd,
    transcript_path: session.transcript,
    tool_name: tool,
    tool_input: input,
    ...fields,
  };
  const hookEnv = { CLAUDE_PID: String(session.pid), CLAUDE_CODE_ENTRYPOINT: 'cli', ...env };
  const hookCall = { payload, parentPid: session.pid, argument: 'wait' };
  return Object.assign(dialog, await fireRequest(world, 'claude', hookCall, hookEnv, decide));
}

/** One Claude Code session at a dialog. */
export async function askingWorld(...request) {
  const world = answeringWorld();
  const session = world.claude().work();
  const dialog = await openDialog(world, session, ...request);
  return { world, session, dialog, answer: (...words) => world.cli('answer', dialog.id, ...words) };
}
