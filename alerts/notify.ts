// Shows a desktop notification and plays a sound, on macOS and Linux.
import { oneLine } from '../core/base/text.ts';
import { logFailure } from '../core/store/failure-log.ts';
import type { Command } from '../core/system/run.ts';
import type { System } from '../core/system/system.ts';
import { escapeMarkup } from '../render/markup.ts';
import type { MenuHost } from '../render/menu/hosts.ts';
import { swiftBarValue } from '../render/menu/swiftbar-value.ts';
import type { Notification } from '../render/notification.ts';

const MAC_SOUNDS = { attention: 'Glass', done: 'Pop' };
const LINUX_SOUNDS = { attention: 'message-new-instant', done: 'complete' };
const NOTIFY_APPLESCRIPT =
  'on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run';

// This script waits for a click on the notification, and then runs the action. It falls back on a plain
// notification if notify-send is too old for actions.
const NOTIFY_SEND_SCRIPT = `title=$1 body=$2 label=$3; shift 3
clicked=$(notify-send --app-name=claudebar --action="default=$label" -- "$title" "$body") ||
  exec notify-send --app-name=claudebar -- "$title" "$body"
[ "$clicked" != default ] || exec "$@"`;

function isMac(menuHost: MenuHost | undefined, { platform }: System): boolean {
  return menuHost === 'swiftbar' || menuHost === 'xbar' || platform === 'darwin';
}

/**
 * SwiftBar joins all values into one line of parameters, in single quotes that it does not escape, and parses
 * that line on a click. So text that got out of its quotes could supply a `bash=` parameter. SwiftBar also
 * shows + as a space.
 */
function swiftBarUrl({ title, body, action }: Notification, launcher: string): string {
  const asText = (text: string): string => swiftBarValue(text).replaceAll("'", '’').replaceAll('+', '＋');
  const canPassLauncher = oneLine(launcher) === launcher && !/['"\\|+]/.test(launcher);
  const click: [string, string][] =
    action && canPassLauncher
      ? [
          ['bash', launcher],
          ...action.command.map((word, index): [string, string] => [`param${index + 1}`, word]),
          ['terminal', 'false'],
        ]
      : [];
  const query: [string, string][] = [
    ['plugin', 'claudebar'],
    ['title', asText(title)],
    ['body', asText(body)],
    ['silent', 'true'],
    ...click,
  ];
  const pairs = query
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return `swiftbar://notify?${pairs.join('&')}`;
}

function notifyCommand(
  notification: Notification,
  menuHost: MenuHost | undefined,
  system: System,
): Command['argv'] {
  const { launcher } = system.paths;
  if (menuHost === 'swiftbar') return ['open', '-g', swiftBarUrl(notification, launcher)];
  const title = oneLine(notification.title);
  const body = oneLine(notification.body);
  if (isMac(menuHost, system)) return ['osascript', '-e', NOTIFY_APPLESCRIPT, '--', title, body];
  // notify-send reads backslash escapes in the body, and the desktop reads markup.
  const markup = escapeMarkup(body).replaceAll('\\', '\\\\');
  const { action } = notification;
  if (!action) return ['notify-send', '--app-name=claudebar', '--', title, markup];
  return [
    '/bin/sh',
    '-c',
    NOTIFY_SEND_SCRIPT,
    'sh',
    title,
    markup,
    action.label,
    launcher,
    ...action.command,
  ];
}

/** Returns false, and logs the failure, if the notification could not be shown. */
export async function notify(
  notification: Notification,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<boolean> {
  const { ok } = await system.run({ argv: notifyCommand(notification, menuHost, system), detached: true });
  const advice = isMac(menuHost, system) ? '' : '; is notify-send installed?';
  if (!ok) logFailure(system.paths, 'alert', `a notification could not be shown${advice}`, system.now());
  return ok;
}

export async function playSound(
  kind: keyof typeof MAC_SOUNDS,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<void> {
  const linuxFile = `/usr/share/sounds/freedesktop/stereo/${LINUX_SOUNDS[kind]}.oga`;
  const players: Command['argv'][] = isMac(menuHost, system)
    ? [['afplay', `/System/Library/Sounds/${MAC_SOUNDS[kind]}.aiff`]]
    : [
        ['paplay', linuxFile],
        ['pw-play', linuxFile],
      ];
  for (const argv of players) if ((await system.run({ argv, detached: true })).ok) return;
}
