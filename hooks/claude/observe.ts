import type { SessionEvent, SessionInfo } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { sessionKey } from '../../core/model/session.ts';
import { replay } from '../../core/model/timeline.ts';
import { openFiguresReader, type StatusLineFigures } from '../../core/store/statusline-figures.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { ObserverContext } from '../agent.ts';
import { readActivity } from './activity.ts';
import { accountOf, activeConfigDir, defaultConfigDir, profileName } from './config-dirs.ts';
import { type LiveSession, liveSessions } from './live-sessions.ts';
import { readRegistry } from './registry.ts';
import { findTranscript, readTranscriptSummary, subagentTranscript } from './transcript.ts';
import { eventsIn, type TranscriptSummary } from './transcript-summary.ts';

export function observeClaude(context: ObserverContext): Evidence[] {
  const { system, stored } = context;
  const defaultDir = defaultConfigDir(system);
  const reportedDirs = stored.flatMap(({ info }) => info.configDir ?? []);
  const configDirs = [
    ...new Set([defaultDir, activeConfigDir(system), ...context.configDirs, ...reportedDirs]),
  ];
  const { entries: listed, unreadable } = readRegistry(configDirs, context.cache);
  // A container that mounts the config directory lists pids that mean something else here.
  const entries = listed.filter(({ isFromLinux }) => system.platform === 'linux' || !isFromLinux);
  const processes = [
    ...entries.map(({ process }) => process),
    ...stored.map(({ info }) => info),
    ...unreadable,
  ];
  const running = context.findProcesses(processes.map(({ pid }) => pid));

  for (const { file } of unreadable.filter(({ pid }) => running.has(pid))) {
    const what = `${withTilde(file, system.paths.userHome)} is damaged`;
    context.onProblem({
      kind: 'damagedFile',
      what,
      remedy: 'Claude Code rewrites it at its next change; if that session is gone, delete it',
    });
  }
  const readFigures = openFiguresReader(system.paths, context.cache);
  return liveSessions(entries, stored, running).map((session) =>
    gatherEvidence(session, context, readFigures),
  );
}

export function gatherEvidence(
  session: LiveSession,
  context: Pick<ObserverContext, 'system' | 'cache'>,
  readFigures: (key: string) => StatusLineFigures | undefined,
): Evidence {
  const { entry, stored } = session;
  const hookEvents = stored?.entries.map(({ event }) => event) ?? [];
  const { requests } = replay(hookEvents);
  const id = entry ? entry.id : stored.id;
  const info = resolveInfo(session, context);
  const { transcript, configDir } = info;
  const customDir = configDir === defaultConfigDir(context.system) ? null : configDir;
  const summary = readTranscriptSummary(transcript, context.cache);
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? 0;
  const activity = readActivity(id, info, summary, promptedAt, context.cache);
  const askingSubagents = [...new Set(requests.flatMap(({ actor }) => actor ?? []))];
  const subagentEvents = askingSubagents.flatMap((subagent) =>
    transcript
      ? eventsIn(
          readTranscriptSummary(subagentTranscript(transcript, subagent), context.cache, true),
          subagent,
        )
      : [],
  );
  return {
    agent: 'claude',
    id,
    info: {
      ...info,
      ...figuresOf(summary, readFigures(sessionKey('claude', id)), stored?.info.contextWindow),
    },
    // A resumed session's transcript ends with a turn of an earlier process, whose activity is ignored.
    activity: activity && activity.lastAt >= (entry?.startedAt ?? 0) ? activity : undefined,
    account: accountOf(customDir),
    profile: customDir && profileName(customDir),
    title: titleOf(session, summary, hookEvents),
    prompt: promptOf(session, summary),
    fallbackSince: entry ? entry.startedAt || entry.process.seenAt : stored.lastEventAt,
    hookEvents,
    // A resumed session's transcript still holds turns and subagents that ended with an earlier process.
    transcriptEvents: [...eventsIn(summary, null), ...subagentEvents].filter(
      ({ at }) => at >= (entry?.startedAt ?? 0),
    ),
    // Calls that launch a subagent are left out: they stay undecided while it asks for other things.
    undecided: summary.calls
      .filter(({ decided, ask }) => !decided && !/^(Agent|Task)\b/.test(ask.call))
      .map(({ ask }) => ask),
    status: entry?.status ?? null,
    attach: info.launch === 'background' ? attachCommand(entry?.jobId ?? id.slice(0, 8), customDir) : null,
  };
}

/** Model and context figures. The status line's are preferred, unless the transcript's are newer. */
function figuresOf(
  { model, tokens, work }: TranscriptSummary,
  figures: StatusLineFigures | undefined,
  reportedWindow?: number,
): Partial<SessionInfo> {
  const window = figures?.contextWindow ?? reportedWindow;
  const fromTranscript = { model, contextPercent: tokens && window ? (100 * tokens) / window : undefined };
  const isStatusLineCurrent = figures !== undefined && figures.at >= work.lastAt;
  const preferred = isStatusLineCurrent ? figures : fromTranscript;
  return {
    model: preferred.model ?? figures?.model ?? model,
    contextPercent: preferred.contextPercent ?? figures?.contextPercent,
    effort: figures?.effort,
    fast: figures?.fast,
  };
}

function attachCommand(job: string, configDir: string | null): string[] | null {
  if (!/^\w[\w-]*$/.test(job)) return null;
  return [...(configDir ? ['env', `CLAUDE_CONFIG_DIR=${configDir}`] : []), 'claude', 'attach', job];
}

function resolveInfo({ entry, stored }: LiveSession, { cache }: Pick<ObserverContext, 'cache'>): SessionInfo {
  if (!entry) return stored.info;
  const { pid, startTicks } = entry.process;
  const fromHooks = stored?.info;
  return {
    // The hooks' folder comes first, because it follows the session into a worktree.
    cwd: fromHooks?.cwd ?? entry.cwd,
    pid,
    startTicks,
    // Only a hook knows whether somebody attends a session that an SDK started.
    launch: fromHooks?.launch === 'attended' && entry.launch === 'unattended' ? 'attended' : entry.launch,
    configDir: entry.configDir,
    transcript: fromHooks?.transcript ?? findTranscript(entry, cache),
    title: fromHooks?.title ?? null,
    terminal: fromHooks?.terminal ?? {},
  };
}

function titleOf(
  { entry, stored }: LiveSession,
  summary: TranscriptSummary,
  hookEvents: SessionEvent[],
): string | null {
  const name = entry?.name;
  const renamed = (name?.byUser ? name.text : undefined) ?? summary.customTitle ?? stored?.info.title;
  const predatesClear = hookEvents.some(
    (event) => event.type === 'started' && event.replaces && name && event.at > name.since,
  );
  return renamed ?? summary.aiTitle ?? (name && !predatesClear ? name.text : null);
}

function promptOf({ stored }: LiveSession, summary: TranscriptSummary): string | null {
  const events = [...(stored?.entries.map(({ event }) => event) ?? []), ...summary.turns];
  const prompts = events.filter((event) => event.type === 'prompted').sort((a, b) => a.at - b.at);
  return prompts.at(-1)?.prompt ?? summary.prompt;
}
