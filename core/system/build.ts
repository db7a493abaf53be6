import { hashSource } from './source-hash.ts';

/** The bundler defines this as the hash of the source that it bundles. It does not exist under tsx. */
declare const CLAUDEBAR_BUILD: string | undefined;

/** Two processes share this id only if they run the same code, whether from the bundles or from source. */
export const BUILD_ID = typeof CLAUDEBAR_BUILD === 'string' ? CLAUDEBAR_BUILD : hashSource();
