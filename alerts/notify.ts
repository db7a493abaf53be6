import { oneLine } from '../core/base/text.ts';
import { logFailure } from '../core/store/failure-log.ts';
import type { Command } from '../core/system/run.ts';
import type { System } from '../core/system/system.ts';
import { escapeMarkup } from '../render/markup.ts';
import type { MenuHost } from '../render/menu/hosts.ts';
import type { Notification } from '../render/notification.ts';

const MAC_SOUNDS = { attention: 'Glass', done: 'Pop' };
const LINUX_SOUNDS = { attention: 'message-new-instant', done: 'complete' };
const DISPLAY = 'on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run';

// Waits for the click, and falls back on a plain notification where notify-send is too old for actions.
const NOTIFY_SEND = `title=$1 body=$2 label=$3; shift 3
clicked=$(notify-send --app-name=claudebar --action="default=$label" -- "$title" "$body") ||
  exec notify-send --app-name=claudebar -- "$title" "$body"
[ "$clicked" != default ] || exec "$@"`;

function isMac(menuHost: MenuHost | undefined, { platform }: System): boolean {
  return menuHost === 'swiftbar' || menuHost === 'xbar' || platform === 'darwin';
}

/**
 * SwiftBar joins all values into one line of parameters, in single quotes that it does not escape, and parses
 * that for the click. So a quote in a title could add a `bash=` of its own. It also shows + as a space.
 */
function swiftBarUrl({ title, body, action }: Notification, launcher: string): string {
  const lookAlikes: Record<string, string> = { "'": '’', '"': '”', '\\': '⧵', '|': '¦', '+': '＋' };
  const asText = (text: string): string =>
    oneLine(text).replace(/['"\\|+]/g, (sign) => lookAlikes[sign] ?? '');
  const click: [string, string][] =
    action && asText(launcher) === launcher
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
  if (isMac(menuHost, system)) return ['osascript', '-e', DISPLAY, '--', title, body];
  // notify-send reads backslash escapes in the body, and the desktop reads markup.
  const markup = escapeMarkup(body).replaceAll('\\', '\\\\');
  const { action } = notification;
  if (!action) return ['notify-send', '--app-name=claudebar', '--', title, markup];
  return ['/bin/sh', '-c', NOTIFY_SEND, 'sh', title, markup, action.label, launcher, ...action.command];
}

export async function notify(
  notification: Notification,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<void> {
  const { ok } = await system.run({ argv: notifyCommand(notification, menuHost, system), detached: true });
  const advice = isMac(menuHost, system) ? '' : '; is notify-send installed?';
  if (!ok) logFailure(system.paths, 'alert', `a notification could not be shown${advice}`, system.now());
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
