// The TOML parser has a file of its own, so that only the bundles that read TOML hold it.
import { parse, TomlError } from 'smol-toml';

/** Throws an error that names the line. The parser's own would quote the file, which may hold secrets. */
export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`it is not valid TOML at line ${error.line}`, { cause: error });
  }
}
