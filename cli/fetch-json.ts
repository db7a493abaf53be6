const TIMEOUT_MS = 10_000;

export async function fetchJson(
  base: string,
  route: string,
  headers: Record<string, string> = {},
): Promise<unknown> {
  const response = await fetch(base.replace(/\/$/, '') + route, {
    headers,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}
