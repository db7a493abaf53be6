/** `usage`: the command was given wrongly. `operation`: the command was right, and could not be done. */
type FailureKind = 'usage' | 'operation';

/** A failure that the user can act on. Code should test its fields, never the wording of its message. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly kind: FailureKind;
  readonly what: string;
  readonly remedy: string | undefined;

  /** The message is "what; remedy." Without a separate remedy, `what` is the whole message. */
  constructor(what: string, remedy?: string, kind: FailureKind = 'operation') {
    super(remedy === undefined ? what : `${what}; ${remedy}.`);
    this.kind = kind;
    this.what = what;
    this.remedy = remedy;
  }
}

/** Checks the name, as `instanceof` would fail: each lazily loaded bundle has its own copy of the class. */
export function isFailure(error: unknown): error is Failure {
  return error instanceof Error && error.name === 'Failure';
}

export function wrongUsage(what: string, remedy?: string): Failure {
  return new Failure(what, remedy, 'usage');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes(codeOf(error) ?? '');
}
