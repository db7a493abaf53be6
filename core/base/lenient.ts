// For formats that are not ours: a field that changes shape is dropped, and the rest of the record still counts.
import * as z from 'zod/mini';

export function lenient<T extends z.ZodMiniType>(schema: T): z.ZodMiniCatch<z.ZodMiniOptional<T>> {
  return z.catch(z.optional(schema), undefined as never);
}
