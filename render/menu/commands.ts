// The rows below the sessions. Their number is fixed, so the ↑/↓ walk grows by one stop per session.
import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../duration.ts';
import { type BoardRow, shortName } from '../rows.ts';
import type { Translate } from '../words.ts';
import { type MenuItem, separated } from './item.ts';
import { settingsItem, toggle } from './settings.ts';

/** What the menu shows besides the board. */
export interface MenuExtras {
  agents: string[];
  projects: { key: string; name: string }[];
  version: string;
  update: { tag: string; notesUrl: string } | null;
}

const MOST_MANAGED = 20;
const SNOOZE_MINUTES = [15, 60, 240];

export function commandSections(
  rows: BoardRow[],
  dismissed: number,
  config: Config,
  extras: MenuExtras,
  say: Translate,
): MenuItem[][] {
  const sounds = config.ALERT_SOUNDS ? `🔔 ${say('soundsOn')}` : `🔕 ${say('soundsOff')}`;
  return [
    [
      // Always there, since the row is what registers the hotkey.
      { text: say('next'), command: ['next'], shortcut: config.NEXT_SHORTCUT },
      ...newSessionItems(extras, say),
      ...(rows.length > 0
        ? [triageItem(rows, say), { text: say('clearAll'), command: ['dismiss', '--all'] }]
        : []),
      ...(dismissed > 0 ? [{ text: say('restore', dismissed), command: ['restore'] }] : []),
    ],
    [
      { text: sounds, command: toggle('ALERT_SOUNDS', config) },
      settingsItem(config, say),
      versionItem(extras, say),
    ],
  ];
}

function triageItem(rows: BoardRow[], say: Translate): MenuItem {
  const hasErrors = rows.some(({ session }) => session.state === 'error');
  const snoozes = SNOOZE_MINUTES.map((minutes) => ({
    text: say('snooze', shortDuration(minutesToMilliseconds(minutes), say)),
    time: `${minutes}m`,
  }));
  const perSession = rows
    .slice(0, MOST_MANAGED)
    .map(({ session: { key, state, unseen, snoozed }, mark, place }) => ({
      text: `${mark} ${place}`,
      children: [
        ...(state === 'ready' && !unseen ? [{ text: say('markUnread'), command: ['unread', key] }] : []),
        ...(snoozed ? [{ text: say('wake'), time: 'off' }] : snoozes).map(({ text, time }) => ({
          text,
          command: ['snooze', key, time],
        })),
        { text: say('rename'), command: ['rename', key] },
        { text: say('dismiss'), command: ['dismiss', key] },
      ],
    }));
  const clearErrors = hasErrors ? [{ text: say('clearErrors'), command: ['clear-errors'] }] : [];
  return { text: say('triage'), children: separated([perSession, clearErrors]) };
}

function newSessionItems({ agents, projects }: MenuExtras, say: Translate): MenuItem[] {
  const children = projects.flatMap(({ key, name }) =>
    agents.map((agent) => ({
      text: say('agentIn', agent, shortName(name)),
      command: ['new', key, '--agent', agent],
    })),
  );
  return children.length > 0 ? [{ text: say('newSession'), children }] : [];
}

function versionItem({ version, update }: MenuExtras, say: Translate): MenuItem {
  if (!update) return { text: `claudebar ${version}`, style: 'heading' };
  return {
    text: `⬆ claudebar ${version} → ${update.tag}`,
    children: [
      { text: say('releaseNotes'), href: update.notesUrl },
      { text: say('copyUpdate'), command: ['update', '--copy'] },
    ],
  };
}
