// A menu drawn from a board that the test makes up, with no files behind it.
import { offersOn } from '../../actions/offers.ts';
import { resolveConfig } from '../../core/config/load.ts';
import { demoBoard } from '../../render/demo.ts';
import { featuresOf, renderMenu } from '../../render/menu/hosts.ts';

export const LAUNCHER = '/home/me/.claudebar/bin/claudebar';
export const demo = demoBoard(Date.UTC(2026, 11, 25));

/** A board with no meters, whose sessions are the demo's first one with these fields changed. */
export const boardOf = (...sessions) => ({
  ...demo,
  meters: [],
  sessions: sessions.map((session, index) => ({
    ...demo.sessions[0],
    key: `demo-${index + 1}`,
    request: null,
    ...session,
  })),
});

/** `env` holds the settings and the menu host's variables. */
export function drawn(host, board = demo, env = {}, { launcher = LAUNCHER, ...more } = {}) {
  const projects = [{ key: 'project-1', name: board.sessions[0]?.project ?? 'shop' }];
  const { config } = resolveConfig('', env, 'config');
  const offers = offersOn('menu', board, config);
  const extras = {
    agents: ['claude'],
    projects,
    version: '1.0.0',
    update: null,
    offers,
    images: {},
    ...more,
  };
  return renderMenu(host, board, config, extras, { features: featuresOf(host, env), launcher });
}
