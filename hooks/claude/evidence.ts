// Joins what the hooks, the registry, the transcript and the status line say about one session.
import type { SessionEvent, SessionInfo } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { sessionKey } from '../../core/model/session.ts';
import { replay } from '../../core/model/timeline.ts';
import type { StatusLineFigures } from '../../core/store/statusline-figures.ts';
import type { Cache } from '../../core/system/cache.ts';
import type { ObserverContext } from '../agent.ts';
import { readActivity } from './activity.ts';
import { accountOf, defaultConfigDir, profileName } from './config-dirs.ts';
import type { LiveSession } from './live-sessions.ts';
import { statusOf } from './registry.ts';
import { reportedRepository } from './repository.ts';
import { readRequestFromTranscript } from './requests.ts';
import { startUpStatusOf } from './start-up.ts';
import { readTranscriptSummary, subagentTranscript } from './transcript.ts';
import { eventsIn, type TranscriptSummary } from './transcript-summary.ts';
import { hookEventsOf, lastPromptTime, promptOf, scheduleOf } from './turns.ts';
import { currentFolder, findTranscript } from './whereabouts.ts';

export function gatherEvidence(
  session: LiveSession,
  { system, cache }: Pick<ObserverContext, 'system' | 'cache'>,
  readFigures: (key: string) => StatusLineFigures | undefined,
): Evidence {
  const { entry, stored } = session;
  const id = entry ? entry.id : stored.id;
  const transcript = findTranscript(session, cache);
  const summary = readTranscriptSummary(transcript, cache);
  const info = { ...infoOf(session), cwd: currentFolder(session, summary), transcript };
  const hookEvents = hookEventsOf(session, summary);
  const customDir = info.configDir === defaultConfigDir(system) ? null : info.configDir;
  const activity = readActivity(id, info, summary, lastPromptTime(hookEvents), cache);
  const askingSubagents = transcript ? readAskingSubagents(transcript, hookEvents, cache) : [];
  const subagentEvents = askingSubagents.flatMap((subagent) => eventsIn(subagent.summary, subagent.id));
  // Calls that launch a subagent are left out: they stay undecided while it asks for other things.
  const undecided = summary.calls
    .filter(({ decided, ask }) => !decided && !/^(Agent|Task)\b/.test(ask.call))
    .map(({ ask }) => ask);
  return {
    agent: 'claude',
    id,
    info: {
      ...info,
      repository: system.platform === 'darwin' ? reportedRepository(session, info.cwd, summary) : undefined,
      ...figuresOf(summary, readFigures(sessionKey('claude', id)), stored?.info.contextWindow),
    },
    // A resumed session's transcript ends with a turn of an earlier process, whose activity is ignored.
    activity: activity && activity.lastAt >= (entry?.startedAt ?? 0) ? activity : undefined,
    account: accountOf(customDir),
    profile: customDir && profileName(customDir),
    title: titleOf(session, summary, hookEvents),
    prompt: promptOf(hookEvents, summary),
    ...scheduleOf(hookEvents, summary),
    fallbackSince: entry ? entry.startedAt || entry.process.seenAt : stored.lastEventAt,
    hookEvents,
    // A resumed session's transcript still holds turns and subagents that ended with an earlier process.
    transcriptEvents: [...eventsIn(summary, null), ...subagentEvents].filter(
      ({ at }) => at >= (entry?.startedAt ?? 0),
    ),
    undecided,
    readRequest: (ask) =>
      [{ transcript, summary }, ...askingSubagents]
        .map((asker) => readRequestFromTranscript(ask, asker.transcript, asker.summary, cache))
        .find(Boolean),
    status: (entry && statusOf(entry, undecided)) ?? startUpStatusOf(session, system.now()),
    attach: info.launch === 'background' ? attachCommand(entry?.jobId ?? id.slice(0, 8), customDir) : null,
  };
}

/** The subagents with an open request, whose transcripts say what that is and when it is answered. */
function readAskingSubagents(
  main: string,
  hookEvents: SessionEvent[],
  cache: Cache,
): { id: string; transcript: string; summary: TranscriptSummary }[] {
  const asking = new Set(replay(hookEvents).requests.flatMap(({ actor }) => actor ?? []));
  return [...asking].map((id) => {
    const transcript = subagentTranscript(main, id);
    return { id, transcript, summary: readTranscriptSummary(transcript, cache, true) };
  });
}

/** Model and context figures. The status line's are preferred, unless the transcript's are newer. */
function figuresOf(
  { model, tokens, work }: TranscriptSummary,
  figures: StatusLineFigures | undefined,
  reportedWindow?: number,
): Partial<SessionInfo> {
  // A status line's percentage is of a smaller window than the hooks report, and the two must not alternate.
  const window = figures ? figures.fullAtTokens : reportedWindow;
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

function infoOf({ entry, stored }: LiveSession): Omit<SessionInfo, 'cwd' | 'transcript'> {
  if (!entry) return stored.info;
  const { pid, startTicks } = entry.process;
  const fromHooks = stored?.info;
  return {
    pid,
    startTicks,
    // Only a hook knows whether somebody attends a session that an SDK started.
    launch: fromHooks?.launch === 'attended' && entry.launch === 'unattended' ? 'attended' : entry.launch,
    configDir: entry.configDir,
    configEnv: fromHooks?.configEnv,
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
