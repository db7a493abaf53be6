/** Builds a value on first use. On a hot path, building a schema takes longer than parsing with it. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => {
    built ??= build();
    return built;
  };
}
