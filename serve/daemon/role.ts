// The three ways in which the daemon is started. It is the same process in each, but a command's daemon
// always runs the part that the command asks for.

export interface ServeRole {
  kind: 'serve';
  /** A port that overrides BUSYBAR_PORT. */
  port: number | undefined;
  /** Started by `open`, so no terminal or service manager holds this process, and an upgrade may replace it. */
  isInBackground: boolean;
  write: (text: string) => void;
  readPageScript: () => Promise<string>;
}

/** `automatic` is the daemon that a hook, a menu or a status line starts. */
export type Role = { kind: 'automatic' } | { kind: 'relay' } | ServeRole;
