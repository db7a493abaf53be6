// A session's origin names the machine that it runs on.

/** The origin of local sessions. A sandbox's origin is `sbx:<name>`, another computer's `remote:<name>`. */
export const LOCAL = 'host';

export function isRemote(origin: string): boolean {
  return origin.startsWith('remote:');
}

/** The name of the sandbox or computer; empty for this machine. */
export function machineOf(origin: string): string {
  return origin === LOCAL ? '' : origin.slice(origin.indexOf(':') + 1);
}
