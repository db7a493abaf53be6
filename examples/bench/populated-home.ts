// Installed homes with stand-in sessions, and the lines that such a session writes.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  addFakeSession,
  createInstalledHome,
  type FakeSession,
  type InstalledHome,
} from '../support/installed-home.ts';

export const CCSTATUSLINE = fileURLToPath(new URL('../../node_modules/.bin/ccstatusline', import.meta.url));
export const TURN_BYTES = 160_000;

export type Activity = 'busy' | 'idle' | 'waiting';

export interface PopulatedHome {
  installed: InstalledHome;
  sessions: FakeSession[];
  first: FakeSession;
}

/** One turn as Claude Code writes it: a few small lines among large ones that the board has no use for. */
export function transcriptTurn(at: number, paddingBytes: number, command = 'npm test'): string {
  const timestamp = new Date(at).toISOString();
  const call = { type: 'tool_use', id: `toolu_${at}`, name: 'Bash', input: { command } };
  const lines = [
    { type: 'user', timestamp, message: { content: 'run the tests and fix what fails' } },
    { type: 'attachment', content: 'x'.repeat(paddingBytes) },
    { type: 'assistant', timestamp, message: { content: [call], stop_reason: 'tool_use' } },
    {
      type: 'user',
      timestamp,
      message: { content: [{ type: 'tool_result', tool_use_id: call.id, content: 'ok' }] },
    },
    { type: 'ai-title', aiTitle: 'Fix the failing tests' },
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** Adds a session that has a repository, hook events, a registry entry and one turn in its transcript. */
export function addSession(installed: InstalledHome, project: string, activity: Activity): FakeSession {
  const at = Date.now() - 60_000;
  const session = addFakeSession(installed, project, 'main');
  session.hook('SessionStart', at, { source: 'startup' });
  session.hook('UserPromptSubmit', at + 1, { prompt: 'run the tests and fix what fails' });
  fs.appendFileSync(session.transcript, transcriptTurn(at + 2, TURN_BYTES));
  if (activity === 'idle') session.hook('Stop', at + 3, { background_tasks: [] });
  if (activity === 'waiting')
    session.hook('PermissionRequest', at + 3, { tool_name: 'Bash', tool_input: { command: 'git push' } });
  session.register(activity, at + 4, 'permission prompt');
  return session;
}

export function createPopulatedHome(count: number, activityOf: (index: number) => Activity): PopulatedHome {
  const installed = createInstalledHome();
  const sessions = Array.from({ length: count }, (_, index) =>
    addSession(installed, `project-${index}`, activityOf(index)),
  );
  if (!sessions[0]) throw new Error('the benchmark needs a session');
  return { installed, sessions, first: sessions[0] };
}

/** The status line's input at the size that Claude Code sends, after the session's `replies`th reply. */
export function fullStatusInput(session: FakeSession, replies: number): string {
  const tokens = { input_tokens: 1200 + replies, output_tokens: 40, cache_read_input_tokens: 18_000 };
  return JSON.stringify({
    ...session.statusInput(),
    session_name: 'Fix the failing tests',
    version: '2.1.358',
    output_style: { name: 'default' },
    cost: {
      total_cost_usd: replies / 100,
      total_duration_ms: Math.round(performance.now()),
      total_api_duration_ms: replies * 1500,
      total_lines_added: 0,
      total_lines_removed: 0,
    },
    context_window: {
      total_input_tokens: 19_200 + replies,
      total_output_tokens: 40,
      context_window_size: 1_000_000,
      current_usage: { ...tokens, cache_creation_input_tokens: 0 },
      used_percentage: 5 + Math.floor(replies / 10),
      remaining_percentage: 95 - Math.floor(replies / 10),
    },
    exceeds_200k_tokens: false,
    prompt_cache: {
      warm: true,
      caching_observed: true,
      ttl: '1h',
      expires_at: 1_798_215_740,
      requests: replies,
      misses: 0,
      expected_rebuilds: 0,
      hit_ratio: 0.9375,
      cache_write_tokens: 0,
      miss_recache_tokens: 0,
      last_miss_at: null,
      last_miss_cause: null,
      miss_causes: {},
      recache_tokens_if_cold: 19_200,
    },
    fast_mode: false,
    thinking: { enabled: true },
  });
}
