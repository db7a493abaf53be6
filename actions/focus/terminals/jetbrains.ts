import { start } from '../apps.ts';
import { run } from '../steps.ts';
import { EXACT, type TerminalApp } from '../terminal.ts';

export const LAUNCHERS = 'idea webstorm pycharm goland phpstorm rubymine clion rider rustrover studio'.split(
  ' ',
);

export const jetbrains: TerminalApp = {
  name: 'JetBrains',
  process: new RegExp(`(^|/)(${LAUNCHERS.join('|')})$`),
  hasForks: true,
  matchesEnv: (env) => env.TERMINAL_EMULATOR === 'JetBrains-JediTerm',
  *focus({ env, ancestors }, { config, session: { root } }) {
    if (config.IDE_CMD) {
      if (yield* start([config.IDE_CMD, root])) return EXACT;
      return { shown: false, warning: `${config.IDE_CMD} could not open the project. Correct IDE_CMD.` };
    }
    const bundleId = /^com\.(jetbrains|google\.android)\.[\w.-]+$/.exec(env.__CFBundleIdentifier ?? '')?.[0];
    if (bundleId && (yield* run('open', '-b', bundleId, root)).ok) return EXACT;

    const running = LAUNCHERS.find((name) =>
      ancestors.some(({ command }) => command.split('/').at(-1) === name),
    );
    if (running && (yield* start([running, root]))) return EXACT;
    for (const launcher of running ? [] : LAUNCHERS) {
      if (yield* start([launcher, root]))
        return {
          shown: true,
          warning: `The project was opened with ${launcher}, the first IDE found. Set IDE_CMD to choose.`,
        };
    }
    return { shown: false, warning: "No JetBrains launcher was found. Set IDE_CMD to your IDE's." };
  },
};
