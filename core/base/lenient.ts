import * as z from 'zod/mini';

/**
 * An optional field in another program's format. If the field changes shape, it is dropped and the rest of
 * the record still parses.
 */
export function lenient<T extends z.ZodMiniType>(schema: T): z.ZodMiniCatch<z.ZodMiniOptional<T>> {
  return z.catch(z.optional(schema), undefined as never);
}
