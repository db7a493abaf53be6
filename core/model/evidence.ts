import type { Ask, SessionEvent, SessionInfo } from './events.ts';
import type { Activity } from './recap.ts';
import type { Request } from './request.ts';

/** What an agent says about itself right now, in a file that it keeps with or without hooks. */
export interface AgentStatus {
  /**
   * `dialog`: blocked on the user, but the agent does not say whether for an approval or for input. `picker`:
   * a dialog that does not block the agent is open. `shell`: idle, with a background shell running.
   * `startup`: held at a dialog before its session has begun.
   */
  phase: 'idle' | 'shell' | 'picker' | 'busy' | 'approval' | 'input' | 'dialog' | 'startup';
  at: number;
}

export function isBlocking({ phase }: AgentStatus): boolean {
  return phase === 'approval' || phase === 'input' || phase === 'dialog';
}

/** The program through which a terminal shows a session that runs in the agent's shared daemon. */
export interface DaemonClient {
  program: string;
  /** The program's subcommands that show no session. */
  otherSubcommands: string[];
  /** The flags whose value is the folder to work in. */
  folderFlags: string[];
  /** The flag that keeps a session out of the daemon. */
  standaloneFlag: string;
  /** How long the daemon keeps an idle session that no client shows. */
  lingerMs: number;
  /** False for a session of an editor or an app, which no terminal shows. */
  isInTerminal: boolean;
  createdAt: number;
  /** When a client last created or resumed the session, if that is known. */
  openedAt: number | null;
  /** A command that prints "pid:<pid>" for each client that started up with this session. */
  listStarters: [string, ...string[]];
}

/** All that is known about one live session. */
export interface Evidence {
  agent: string;
  id: string;
  info: SessionInfo;
  /** A name for the config directory, or null for the agent's default one. */
  profile: string | null;
  title: string | null;
  prompt: string | null;
  /** The fallback for the session's `since`, if no turn is known: its start, or else its last event. */
  fallbackSince: number;
  hookEvents: SessionEvent[];
  transcriptEvents: SessionEvent[];
  /** Tool calls that have neither started nor been refused, in the order that their dialogs would open. */
  undecided: Ask[];
  /**
   * The requests for which the agent says that no dialog is open. They do not block the session, but are kept, since
   * another tool's hook may only be holding a dialog back.
   */
  withoutDialog?: SessionEvent[];
  /** A call is running that was approved at an unknown time, so the transcript's silence is no sign of a stall. */
  isInApprovedCall?: boolean;
  /** Looks up the whole of a request in the agent's own files, for one that no hook has given. */
  readRequest?: (ask: Ask) => Request | undefined;
  status: AgentStatus | null;
  activity?: Activity;
  /** The session's process is stopped, as by Ctrl+Z. */
  isSuspended?: boolean;
  /** Tells the session's process from a later one with the same pid. */
  processStart?: string;
  /** The terminal that shows this session alone, and when the user last gave it input there, if that is known. */
  input?: { tty: string; at: number | null };
  /** The agent queries its terminal even at rest, and the replies look like the user's input. */
  pollsTerminal?: boolean;
  /** When the session is scheduled to begin its next turn by itself. */
  wakesAt?: number;
  /** The latest turn is one step of a loop or of a team's work, so its end is no result for the user. */
  isIntermediateTurn?: boolean;
  /** The id of the session that leads the team, if this session is a teammate. */
  lead?: string;
  /** The account whose usage meters apply to the session. */
  account?: string;
  /** The command that opens the session in a terminal, if it runs without one. */
  attach: string[] | null;
  /** How to recognise the program that shows the session in a terminal, if it runs in a shared daemon. */
  client?: DaemonClient;
}
