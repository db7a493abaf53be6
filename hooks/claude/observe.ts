import type { SessionEvent, SessionInfo } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { sessionKey } from '../../core/model/session.ts';
import { replay } from '../../core/model/timeline.ts';
import { figuresReader, type StatusLineFigures } from '../../core/store/statusline-figures.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { ObserverContext } from '../agent.ts';
import { readActivity } from './activity.ts';
import { accountOf, activeConfigDir, defaultConfigDir, profileName } from './config-dirs.ts';
import { type LiveSession, liveSessions } from './live-sessions.ts';
import { readRegistry, registryDir } from './registry.ts';
import { findTranscript, readTranscriptSummary, subagentTranscript } from './transcript.ts';
import { eventsIn, type TranscriptSummary } from './transcript-summary.ts';

export function observeClaude(context: ObserverContext): Evidence[] {
  const { system, stored } = context;
  const defaultDir = defaultConfigDir(system);
  const reported = stored.flatMap(({ info }) => info.configDir ?? []);
  const configDirs = [...new Set([defaultDir, activeConfigDir(system), ...context.configDirs, ...reported])];
  for (const dir of configDirs) context.watch(registryDir(dir));
  const { entries: listed, unreadable } = readRegistry(configDirs, context.cache);
  // A container that mounts the config directory lists pids that mean something else here.
  const entries = listed.filter(({ isFromLinux }) => system.platform === 'linux' || !isFromLinux);
  const named = [...entries.map(({ process }) => process), ...stored.map(({ info }) => info), ...unreadable];
  const running = system.findProcess(
    named.map(({ pid }) => pid),
    context.cache,
  );

  for (const { file } of unreadable.filter(({ pid }) => running.has(pid))) {
    const what = `${withTilde(file, system.paths.userHome)} is damaged`;
    context.onProblem({
      kind: 'damagedFile',
      what,
      remedy: 'Claude Code rewrites it at its next change; if that session is gone, delete it',
    });
  }
  const readFigures = figuresReader(system.paths, context.cache);
  return liveSessions(entries, stored, running).map((session) => evidenceFor(session, context, readFigures));
}

export function evidenceFor(
  session: LiveSession,
  context: Pick<ObserverContext, 'system' | 'cache'>,
  readFigures: (key: string) => StatusLineFigures | undefined,
): Evidence {
  const { entry, stored } = session;
  const hookEvents = stored?.entries.map(({ event }) => event) ?? [];
  const { requests } = replay(hookEvents);
  const id = entry ? entry.id : stored.id;
  const info = infoOf(session, context);
  const { transcript, configDir } = info;
  const ownDir = configDir === defaultConfigDir(context.system) ? null : configDir;
  const summary = readTranscriptSummary(transcript, context.cache);
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? 0;
  const activity = readActivity(id, info, summary, promptedAt, context.cache);
  const askingSubagents = [...new Set(requests.flatMap(({ actor }) => actor ?? []))];
  const subagentEvents = askingSubagents.flatMap((agent) =>
    transcript
      ? eventsIn(readTranscriptSummary(subagentTranscript(transcript, agent), context.cache, true), agent)
      : [],
  );
  return {
    agent: 'claude',
    id,
    info: {
      ...info,
      ...figuresOf(summary, readFigures(sessionKey('claude', id)), stored?.info.contextWindow),
    },
    // A resumed transcript ends with a turn of an earlier process.
    activity: activity && activity.lastAt >= (entry?.startedAt ?? 0) ? activity : undefined,
    account: accountOf(ownDir),
    profile: ownDir && profileName(ownDir),
    title: titleOf(session, summary, hookEvents),
    prompt: promptOf(session, summary),
    openedAt: entry ? entry.startedAt || entry.process.seenAt : stored.lastEventAt,
    hookEvents,
    // A resumed transcript still tells of turns and agents that ended with an earlier process.
    transcriptEvents: [...eventsIn(summary, null), ...subagentEvents].filter(
      ({ at }) => at >= (entry?.startedAt ?? 0),
    ),
    // A call that launches a subagent stays undecided while that subagent asks for other things.
    undecided: summary.calls
      .filter(({ decided, ask }) => !decided && !/^(Agent|Task)\b/.test(ask.call))
      .map(({ ask }) => ask),
    status: entry?.status ?? null,
    attach: info.launch === 'background' ? attachCommand(entry?.jobId ?? id.slice(0, 8), ownDir) : null,
  };
}

/** The status line's, unless the transcript has later ones. */
function figuresOf(
  { model, tokens, work }: TranscriptSummary,
  figures: StatusLineFigures | undefined,
  reportedWindow?: number,
): Partial<SessionInfo> {
  const window = figures?.contextWindow ?? reportedWindow;
  const fromTranscript = { model, contextPercent: tokens && window ? (100 * tokens) / window : undefined };
  const [first, second] =
    figures && figures.at >= work.lastAt ? [figures, undefined] : [fromTranscript, figures];
  return {
    model: first.model ?? second?.model ?? model,
    contextPercent: first.contextPercent ?? second?.contextPercent,
    effort: figures?.effort,
    fast: figures?.fast,
  };
}

function attachCommand(job: string, configDir: string | null): string[] | null {
  if (!/^\w[\w-]*$/.test(job)) return null;
  return [...(configDir ? ['env', `CLAUDE_CONFIG_DIR=${configDir}`] : []), 'claude', 'attach', job];
}

function infoOf({ entry, stored }: LiveSession, { cache }: Pick<ObserverContext, 'cache'>): SessionInfo {
  if (!entry) return stored.info;
  const { pid, startTicks } = entry.process;
  const own = stored?.info;
  return {
    // Hooks follow the session into a worktree.
    cwd: own?.cwd ?? entry.cwd,
    pid,
    startTicks,
    // Only a hook knows whether somebody attends a session that an SDK started.
    launch: own?.launch === 'attended' && entry.launch === 'unattended' ? 'attended' : entry.launch,
    configDir: entry.configDir,
    transcript: own?.transcript ?? findTranscript(entry, cache),
    title: own?.title ?? null,
    terminal: own?.terminal ?? {},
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
