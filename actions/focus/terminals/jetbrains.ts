import { startDetached } from '../apps.ts';
import { runCommand } from '../steps.ts';
import { FOCUSED, type TerminalApp } from '../terminal.ts';

/** The command-line launchers of the JetBrains IDEs and Android Studio. */
export const LAUNCHERS = [
  'idea',
  'webstorm',
  'pycharm',
  'goland',
  'phpstorm',
  'rubymine',
  'clion',
  'rider',
  'rustrover',
  'studio',
];

export const jetbrains: TerminalApp = {
  name: 'JetBrains',
  process: new RegExp(`(^|/)(${LAUNCHERS.join('|')})$`),
  hasForks: true,
  matchesEnv: (env) => env.TERMINAL_EMULATOR === 'JetBrains-JediTerm',
  *focus({ env, ancestors }, { config, session: { root } }) {
    if (config.IDE_CMD) {
      if (yield* startDetached([config.IDE_CMD, root])) return FOCUSED;
      return { shown: false, warning: `${config.IDE_CMD} could not open the project. Correct IDE_CMD.` };
    }
    const bundleId = /^com\.(jetbrains|google\.android)\.[\w.-]+$/.exec(env.__CFBundleIdentifier ?? '')?.[0];
    if (bundleId && (yield* runCommand('open', '-b', bundleId, root)).ok) return FOCUSED;

    const running = LAUNCHERS.find((name) =>
      ancestors.some(({ command }) => command.split('/').at(-1) === name),
    );
    if (running && (yield* startDetached([running, root]))) return FOCUSED;
    for (const launcher of running ? [] : LAUNCHERS) {
      if (yield* startDetached([launcher, root]))
        return {
          shown: true,
          warning: `The project was opened with ${launcher}, the first IDE found. Set IDE_CMD to choose.`,
        };
    }
    return { shown: false, warning: "No JetBrains launcher was found. Set IDE_CMD to your IDE's." };
  },
};
