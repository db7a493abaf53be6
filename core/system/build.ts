/** The bundler defines this as a hash of the whole program. It does not exist when tsx runs the source. */
declare const CLAUDEBAR_BUILD: string | undefined;

export const IS_BUNDLED = typeof CLAUDEBAR_BUILD === 'string';

/**
 * Two processes share this id only if they run the same code. A run from source gets a unique id, since the
 * source can change between any two runs.
 */
export const BUILD_ID =
  typeof CLAUDEBAR_BUILD === 'string' ? CLAUDEBAR_BUILD : `source-${process.pid}-${Date.now()}`;
