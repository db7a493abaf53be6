// Reads the board for a process that stays running and serves callers with different environments. Most
// differences do not affect the sessions, so those callers share one read.
import { detectLanguage } from '../core/config/language.ts';
import { loadConfig, type LoadedConfig } from '../core/config/load.ts';
import type { Problem } from '../core/model/problem.ts';
import type { Cache } from '../core/system/cache.ts';
import type { Env } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { listObserverVariables } from '../hooks/agents.ts';
import { SESSION_SETTINGS } from './context.ts';
import { type LoadedBoard, readBoard } from './read.ts';

export interface BoardReader {
  /** Reads the board with this process's own environment. */
  read: () => Promise<LoadedBoard>;
  /** The board of the last `read`, as a process with another environment would have read it. */
  readAs: (env: Env) => Promise<LoadedBoard>;
}

interface CallerSettings extends LoadedConfig {
  /** Equal for two callers who get the same sessions. */
  sessionsKey: string;
}

function isAboutSettings({ kind }: Problem): boolean {
  return kind === 'badConfig' || kind === 'invalidSetting';
}

export function openBoardReader(system: System, cache: Cache): BoardReader {
  const boards = new Map<string, LoadedBoard>();
  let settingsByEnv = new WeakMap<Env, CallerSettings>();
  let configText: string | undefined;

  function forgetOutdatedSettings(): void {
    const before = configText;
    try {
      configText = cache.sources.readText(system.paths.config) ?? '';
    } catch {
      // `loadConfig` turns the error into a problem on the board.
      configText = undefined;
    }
    if (configText !== before) settingsByEnv = new WeakMap();
  }

  function loadSettings(env: Env): CallerSettings {
    const { config, problems } = loadConfig(system.paths, env);
    const values = [
      SESSION_SETTINGS.map((key) => config[key]),
      listObserverVariables().map((name) => env[name]),
    ];
    const settings = { config, problems, sessionsKey: JSON.stringify(values) };
    settingsByEnv.set(env, settings);
    return settings;
  }

  async function readAs(env: Env): Promise<LoadedBoard> {
    // A caller's request leaves out the variables that say where this machine's sessions are sent.
    const { CLAUDEBAR_SANDBOX, CLAUDE_SIGNALS_DIR } = system.env;
    const caller = { ...system, env: { CLAUDEBAR_SANDBOX, CLAUDE_SIGNALS_DIR, ...env } };
    const settings = settingsByEnv.get(env) ?? loadSettings(env);
    const shared = boards.get(settings.sessionsKey);
    if (!shared) {
      const loaded = await readBoard(caller, cache, settings);
      boards.set(settings.sessionsKey, loaded);
      return loaded;
    }
    const { config } = settings;
    const language = await detectLanguage(config, caller, cache);
    const problems = [...settings.problems, ...shared.board.problems.filter((one) => !isAboutSettings(one))];
    return { ...shared, config, board: { ...shared.board, language, problems } };
  }

  return {
    readAs,
    read() {
      boards.clear();
      forgetOutdatedSettings();
      return readAs(system.env);
    },
  };
}
