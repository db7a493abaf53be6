/** Puts off building a value until it is needed. A schema costs a hot path more to build than to use. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}
