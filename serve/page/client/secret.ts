// The secret with which this tab may answer requests. `claudebar open` puts it in the URL's fragment.
import { SECRET_PARAMETER } from '../../../render/page/view.ts';

let inMemory: string | undefined;

/** Moves the secret out of the address bar, and into storage that lasts through a reload but ends with the tab. */
export function takeSecretFromUrl(): void {
  const secret = new URLSearchParams(location.hash.slice(1)).get(SECRET_PARAMETER);
  if (!secret) return;
  history.replaceState(null, '', location.pathname + location.search);
  inMemory = secret;
  try {
    sessionStorage.setItem(SECRET_PARAMETER, secret);
  } catch {
    // With storage turned off, the secret lasts until a reload.
  }
}

export function readSecret(): string | undefined {
  try {
    return inMemory ?? sessionStorage.getItem(SECRET_PARAMETER) ?? undefined;
  } catch {
    return undefined;
  }
}
