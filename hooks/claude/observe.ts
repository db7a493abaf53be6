import type { Facts, SessionEvent } from '../../core/model/events.ts';
import { type Gauges, gaugesReader } from '../../core/store/statusline-figures.ts';
import { withTilde } from '../../core/system/paths.ts';
import { type Evidence, sessionKey } from '../../core/model/session.ts';
import { replay } from '../../core/model/timeline.ts';
import type { Survey } from '../agent.ts';
import { activityOf } from './activity.ts';
import { accountOf, activeConfigDir, defaultConfigDir, profileName } from './config-dirs.ts';
import { type Digest, eventsIn } from './transcript-summary.ts';
import { readRegistry } from './registry.ts';
import { type LiveSession, liveSessions } from './live-sessions.ts';
import { findTranscript, readDigest, subagentTranscript } from './transcript.ts';

export function observeClaude(survey: Survey): Evidence[] {
  const { system, stored } = survey;
  const defaultDir = defaultConfigDir(system);
  const reported = stored.flatMap(({ facts }) => facts.configDir ?? []);
  const { entries: listed, unreadable } = readRegistry(
    [...new Set([defaultDir, activeConfigDir(system), ...survey.configDirs, ...reported])],
    survey.cache,
  );
  // A container that mounts the config directory lists pids that mean something else here.
  const entries = listed.filter(({ isFromLinux }) => system.platform === 'linux' || !isFromLinux);
  const named = [
    ...entries.map(({ process }) => process),
    ...stored.map(({ facts }) => facts),
    ...unreadable,
  ];
  const running = system.findProcess(
    named.map(({ pid }) => pid),
    survey.cache,
  );

  for (const { file } of unreadable.filter(({ pid }) => running.has(pid))) {
    const what = `${withTilde(file, system.paths.userHome)} is damaged`;
    survey.onProblem({
      what,
      remedy: 'Claude Code rewrites it at its next change; if that session is gone, delete it',
    });
  }
  const gaugesOf = gaugesReader(system.paths, survey.cache);
  return liveSessions(entries, stored, running).map((session) => evidenceFor(session, survey, gaugesOf));
}

export function evidenceFor(
  session: LiveSession,
  survey: Pick<Survey, 'system' | 'cache'>,
  gaugesOf: (key: string) => Gauges | undefined,
): Evidence {
  const { entry, stored } = session;
  const hookEvents = stored?.entries.map(({ event }) => event) ?? [];
  const { requests } = replay(hookEvents);
  const id = entry ? entry.id : stored.id;
  const facts = factsOf(session, survey);
  const { transcript, configDir } = facts;
  const ownDir = configDir === defaultConfigDir(survey.system) ? null : configDir;
  const digest = readDigest(transcript, survey.cache);
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? 0;
  const activity = activityOf(id, facts, digest, promptedAt, survey.cache);
  const askingAgents = [...new Set(requests.flatMap(({ actor }) => actor ?? []))];
  const agentEvents = askingAgents.flatMap((agent) =>
    transcript ? eventsIn(readDigest(subagentTranscript(transcript, agent), survey.cache, true), agent) : [],
  );
  return {
    agent: 'claude',
    id,
    facts: {
      ...facts,
      ...figuresOf(digest, gaugesOf(sessionKey('claude', id)), stored?.facts.contextWindow),
    },
    // A resumed transcript ends with a turn of an earlier process.
    activity: activity && activity.lastAt >= (entry?.startedAt ?? 0) ? activity : undefined,
    account: accountOf(ownDir),
    profile: ownDir && profileName(ownDir),
    title: titleOf(session, digest, hookEvents),
    prompt: promptOf(session, digest),
    openedAt: entry ? entry.startedAt || entry.process.seenAt : stored.lastEventAt,
    hookEvents,
    // A resumed transcript still tells of turns and agents that ended with an earlier process.
    transcriptEvents: [...eventsIn(digest, null), ...agentEvents].filter(
      ({ at }) => at >= (entry?.startedAt ?? 0),
    ),
    // A call that launches a subagent stays undecided while that subagent asks for other things.
    undecided: digest.calls
      .filter(({ decided, ask }) => !decided && !/^(Agent|Task)\b/.test(ask.call))
      .map(({ ask }) => ask),
    status: entry?.status ?? null,
    attach: facts.launch === 'background' ? attachCommand(entry?.jobId ?? id.slice(0, 8), ownDir) : null,
  };
}

/** The status line's, unless the transcript has later ones. */
function figuresOf(
  { model, tokens, work }: Digest,
  gauges: Gauges | undefined,
  reportedWindow?: number,
): Partial<Facts> {
  const window = gauges?.contextWindow ?? reportedWindow;
  const fromTranscript = { model, contextPercent: tokens && window ? (100 * tokens) / window : undefined };
  const [first, second] = gauges && gauges.at >= work.lastAt ? [gauges, undefined] : [fromTranscript, gauges];
  return {
    model: first.model ?? second?.model ?? model,
    contextPercent: first.contextPercent ?? second?.contextPercent,
    effort: gauges?.effort,
    fast: gauges?.fast,
  };
}

function attachCommand(job: string, configDir: string | null): string[] | null {
  if (!/^\w[\w-]*$/.test(job)) return null;
  return [...(configDir ? ['env', `CLAUDE_CONFIG_DIR=${configDir}`] : []), 'claude', 'attach', job];
}

function factsOf({ entry, stored }: LiveSession, { cache }: Pick<Survey, 'cache'>): Facts {
  if (!entry) return stored.facts;
  const { pid, startTicks } = entry.process;
  const own = stored?.facts;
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

function titleOf({ entry, stored }: LiveSession, digest: Digest, hookEvents: SessionEvent[]): string | null {
  const name = entry?.name;
  const renamed = (name?.byUser ? name.text : undefined) ?? digest.customTitle ?? stored?.facts.title;
  const predatesClear = hookEvents.some(
    (event) => event.type === 'started' && event.replaces && name && event.at > name.since,
  );
  return renamed ?? digest.aiTitle ?? (name && !predatesClear ? name.text : null);
}

function promptOf({ stored }: LiveSession, digest: Digest): string | null {
  const events = [...(stored?.entries.map(({ event }) => event) ?? []), ...digest.turns];
  const prompts = events.filter((event) => event.type === 'prompted').sort((a, b) => a.at - b.at);
  return prompts.at(-1)?.prompt ?? digest.prompt;
}
