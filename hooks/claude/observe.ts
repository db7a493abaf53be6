import type { Facts, SessionEvent } from '../../core/events.ts';
import { withTilde } from '../../core/paths.ts';
import type { Evidence } from '../../core/session.ts';
import { replay } from '../../core/timeline.ts';
import type { Survey } from '../agent.ts';
import { activeConfigDir, defaultConfigDir, profileName } from './config-dirs.ts';
import { type Digest, EMPTY_DIGEST, eventsIn } from './digest.ts';
import { readRegistry } from './registry.ts';
import { type LiveSession, liveSessions } from './roster.ts';
import { findTranscript, readDigest, subagentTranscript } from './transcript.ts';

export function observeClaude(survey: Survey): Evidence[] {
  const { system, stored } = survey;
  const defaultDir = defaultConfigDir(system);
  const reported = stored.flatMap(({ facts }) => facts.configDir ?? []);
  const { entries, unreadable } = readRegistry(
    [...new Set([defaultDir, activeConfigDir(system), ...survey.configDirs, ...reported])],
    survey.cache,
  );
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
  return liveSessions(entries, stored, running).flatMap(
    (session) => evidenceFor(session, survey, defaultDir) ?? [],
  );
}

function evidenceFor(session: LiveSession, survey: Survey, defaultDir: string): Evidence | undefined {
  const { entry, stored } = session;
  const hookEvents = hookEventsOf(session);
  const { turn, requests } = replay(hookEvents);
  if (turn?.type === 'ended') return undefined;

  const facts = factsOf(session, survey);
  const { transcript, configDir } = facts;
  const digest = transcript ? readDigest(transcript, survey.cache) : EMPTY_DIGEST;
  const askingAgents = [...new Set(requests.flatMap(({ actor }) => actor ?? []))];
  const agentEvents = askingAgents.flatMap((agent) =>
    transcript ? eventsIn(readDigest(subagentTranscript(transcript, agent), survey.cache, true), agent) : [],
  );
  return {
    agent: 'claude',
    id: entry ? entry.id : stored.id,
    facts,
    profile: configDir && configDir !== defaultDir ? profileName(configDir) : null,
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
  };
}

/** Leaves out what an earlier process did with this conversation, and another terminal's leaving it. */
function hookEventsOf({ entry, stored }: LiveSession): SessionEvent[] {
  return (stored?.entries ?? [])
    .filter(
      ({ pid, event }) =>
        !entry || pid === entry.process.pid || (event.at >= entry.startedAt && event.type !== 'ended'),
    )
    .map(({ event }) => event);
}

function factsOf({ entry, stored }: LiveSession, { cache }: Survey): Facts {
  if (!entry) return stored.facts;
  const { pid, startTicks } = entry.process;
  const own = stored?.facts.pid === pid ? stored.facts : undefined;
  return {
    // Hooks follow the session into a worktree.
    cwd: own?.cwd ?? entry.cwd,
    pid,
    startTicks,
    // Only a hook knows whether somebody attends a session that an SDK started.
    launch: own?.launch === 'attended' && entry.launch === 'unattended' ? 'attended' : entry.launch,
    configDir: entry.configDir,
    transcript: stored?.facts.transcript ?? findTranscript(entry, cache),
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
