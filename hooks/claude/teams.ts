// Joins the sessions of an agent team whose teammates run in panes. Each is a session of its own with no
// registry entry. The lead shows their approval dialogs, and its registry says `busy` as long as they exist.
import { excerpt } from '../../core/base/text.ts';
import { timelineOf } from '../../core/model/derive-state.ts';
import type { AgentStatus, Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import type { ObserverContext } from '../agent.ts';
import { type Member, paneMembers, readTeam, readTeamArguments } from './team-files.ts';
import { readTranscriptSummary } from './transcript.ts';
import type { TranscriptSummary } from './transcript-summary.ts';
import { lastPromptTime } from './turns.ts';

/** A teammate's report starts the lead's next turn within a second, without a hook. */
const REPORT_LAG_MS = 1500;
/** How long a new member may take to begin its first task. */
const JOIN_LAG_MS = 10_000;

interface Teammate {
  name: string;
  team: string;
  lead: Evidence | undefined;
  evidence: Evidence;
}

export function withTeams(sessions: Evidence[], context: ObserverContext): Evidence[] {
  const teammates = sessions.flatMap((session) => readTeammate(session, sessions, context) ?? []);
  return sessions.map((session) => {
    const teammate = teammates.find(({ evidence }) => evidence === session);
    if (teammate) return asTeammate(teammate, context);
    if (session.status?.phase === 'idle') return session;
    const led = teammates.filter(({ lead }) => lead === session);
    return asLead(session, led, context);
  });
}

function summaryOf({ info }: Evidence, { cache }: ObserverContext): TranscriptSummary {
  return readTranscriptSummary(info.transcript, cache);
}

function readTeammate(
  evidence: Evidence,
  sessions: Evidence[],
  context: ObserverContext,
): Teammate | undefined {
  if (evidence.status) return undefined;
  const summary = summaryOf(evidence, context);
  const { name = summary.teammate, team = summary.team, leadId } = readTeamArguments(evidence, context);
  if (!name || !team) return undefined;
  const { leadSessionId, leadProcess } = readTeam(evidence.info.configDir, team, context.cache) ?? {};
  // The lead's process outlasts its session's id, which changes with /clear.
  const lead = sessions.find(
    ({ id, info }) => id === leadId || id === leadSessionId || info.pid === leadProcess?.pid,
  );
  return { name, team, lead: lead === evidence ? undefined : lead, evidence };
}

function asTeammate({ name, lead, evidence }: Teammate, context: ObserverContext): Evidence {
  const { info, title, undecided } = evidence;
  const { selfStartedAt = Infinity, turns } = summaryOf(evidence, context);
  const isAsking = lead?.status?.phase === 'approval' && undecided.length > 0 && !hasOwnDialog(lead);
  return {
    ...evidence,
    // Claude Code counts a teammate as unattended, but it has a pane in which the user can type.
    info: { ...info, launch: 'attended' },
    attach: null,
    title: excerpt(title ? `${name}: ${title}` : name),
    lead: lead?.id,
    status: isAsking ? lead.status : null,
    isIntermediateTurn: lead !== undefined && selfStartedAt > lastPromptTime(turns),
  };
}

function hasOwnDialog(lead: Evidence): boolean {
  return timelineOf(lead).requests.some(({ reminder }) => !reminder);
}

/** A team is named after its lead's session. Only a session that stays busy after its turn needs the guess. */
function guessTeamName({ id, status, hookEvents }: Evidence): string | undefined {
  const hasStopped = status?.phase === 'busy' && hookEvents.at(-1)?.type === 'finished';
  return hasStopped ? `session-${id.slice(0, 8)}` : undefined;
}

function asLead(lead: Evidence, teammates: Teammate[], context: ObserverContext): Evidence {
  const summary = summaryOf(lead, context);
  const teamName = teammates[0]?.team ?? summary.team ?? guessTeamName(lead);
  const team = teamName ? readTeam(lead.info.configDir, teamName, context.cache) : undefined;
  const members = team ? paneMembers(team) : [];
  if (members.length + teammates.length === 0) return lead;

  const fileAge = Math.abs(context.system.now() - (team?.changedAt ?? 0));
  const isFileTrusted = fileAge < JOIN_LAG_MS || lead.hookEvents.length === 0;
  const atWork = countAtWork(members, teammates, isFileTrusted, context);
  const isTeamAtWork = atWork > 0 || fileAge < REPORT_LAG_MS;
  const lastActiveAt = ({ activity }: Evidence): number => activity?.lastAt ?? 0;
  // Dialogs open in the order of the calls, and a teammate writes nothing while its call waits.
  const inCallOrder = teammates
    .map(({ evidence }) => evidence)
    .sort((a, b) => lastActiveAt(a) - lastActiveAt(b));
  const { status, activity } = lead;
  return {
    ...lead,
    status: status?.phase === 'busy' ? correctedStatus(lead, status, summary, isTeamAtWork) : status,
    undecided: [lead, ...inCallOrder].flatMap(({ undecided }) => undecided),
    readRequest: (ask) => [lead, ...inCallOrder].map((one) => one.readRequest?.(ask)).find(Boolean),
    activity: activity && {
      ...activity,
      lastAt: Math.max(...[lead, ...inCallOrder].map(lastActiveAt)),
      runningSubagents: activity.runningSubagents + atWork,
    },
  };
}

function countAtWork(
  members: Member[],
  teammates: Teammate[],
  isFileTrusted: boolean,
  { findProcesses }: ObserverContext,
): number {
  const names = new Set([
    ...teammates.filter(({ evidence }) => timelineOf(evidence).running).map(({ name }) => name),
    ...members.filter((member) => isListedAtWork(member, teammates, isFileTrusted)).map(({ name }) => name),
  ]);
  const running = findProcesses(teammates.map(({ evidence }) => evidence.info.pid));
  for (const { name, evidence } of teammates)
    if (running.get(evidence.info.pid)?.isStopped) names.delete(name);
  return names.size;
}

/**
 * The team's file still lists a member as active after Esc, an error or the closing of its pane. So for a
 * member with no session it is trusted only while that may be starting, or if no hook would report it.
 */
function isListedAtWork({ name, isActive }: Member, teammates: Teammate[], isFileTrusted: boolean): boolean {
  const teammate = teammates.find((candidate) => candidate.name === name);
  if (!teammate) return isFileTrusted && isActive !== false;
  const lastTurn = timelineOf(teammate.evidence).turn?.type;
  if (lastTurn === 'interrupted' || lastTurn === 'failed') return false;
  return isActive ?? isFileTrusted;
}

/** What the lead's registry would say if it did not count idle teammates as work. */
function correctedStatus(
  { hookEvents, transcriptEvents }: Evidence,
  busy: AgentStatus,
  { lastMessage }: TranscriptSummary,
  isTeamAtWork: boolean,
): AgentStatus {
  const events = [...hookEvents, ...transcriptEvents];
  const stop = hookEvents.findLast((event) => event.type === 'finished');
  // The transcript of a lead does not mark the end of a turn, and a lead may have no hooks.
  if (!stop && lastMessage?.endsReply)
    events.push({ type: 'finished', at: lastMessage.at, background: null });
  const { turn, running, subagents, shells } = replay(events);
  const hasOtherWork = subagents.length > 0 || Boolean(stop?.background?.others);
  if (turn && !running && !hasOtherWork && !isTeamAtWork)
    return { phase: shells > 0 ? 'shell' : 'idle', at: turn.at };
  return {
    phase: 'busy',
    at: Math.max(busy.at, lastPromptTime(hookEvents), lastPromptTime(transcriptEvents)),
  };
}
