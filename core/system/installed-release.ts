// Which release is installed. The launcher says so in a comment, since install writes the launcher last.
import packageJson from '../../package.json' with { type: 'json' };
import { BUILD_ID } from './build.ts';

export const VERSION = packageJson.version;

export const LAUNCHER_MARK = "# claudebar's launcher, written by its installer.";
export const RELEASE_COMMENT = `# Release ${VERSION}, build ${BUILD_ID}`;

/** The one release whose launcher has no such comment. */
const FIRST_VERSION = '0.1.0';

/** The release that wrote a launcher, or undefined if the text is not one of our launchers. */
export function releaseIn(launcher: string | undefined): { version: string; comment: string } | undefined {
  if (!launcher?.includes(LAUNCHER_MARK)) return undefined;
  const [comment = '', version = FIRST_VERSION] = /^# Release (\S+),.*/m.exec(launcher) ?? [];
  return { version, comment };
}

/** Whether a launcher starts the same code that this process runs. */
export function startsThisBuild(launcher: string | undefined): boolean {
  return releaseIn(launcher)?.comment === RELEASE_COMMENT;
}
