import type { System } from './system.ts';

/** Whether the user is at this machine's own screen, where a window or a notification would reach them. */
export function hasDesktop({ platform, env }: System): boolean {
  if (env.SSH_CONNECTION || env.SSH_TTY) return false;
  return platform === 'darwin' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
