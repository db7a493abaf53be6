// Reads the versions of the programs around claudebar. Only the numbers are kept, since a program or a build
// may put its maker's or its computer's name beside them.
import { release } from 'node:os';
import { parse } from 'dotenv';
import { readText } from '../../core/system/files.ts';
import type { System } from '../../core/system/system.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';

const DISTRIBUTIONS = ['alpine', 'arch', 'debian', 'fedora', 'linuxmint', 'nixos', 'rhel', 'ubuntu'];

/** The first version in the text. An address such as 10.0.4.20 is not one. */
export function versionIn(text: string | undefined): string | undefined {
  return /(?<![\w.])v?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)(?!\.?\d)/.exec(text ?? '')?.[1];
}

export async function readMacOsVersion({ run }: System): Promise<string | undefined> {
  return versionIn((await run({ argv: ['sw_vers', '-productVersion'] })).stdout);
}

export async function describeOs(system: System): Promise<string> {
  if (system.platform === 'darwin') return `macOS ${(await readMacOsVersion(system)) ?? '(version unknown)'}`;
  const kernel = `${system.platform} ${/^\d+\.\d+/.exec(release())?.[0] ?? '(version unknown)'}`;
  const { ID: id = '', VERSION_ID: version = '' } = parse(readText('/etc/os-release') ?? '');
  if (!DISTRIBUTIONS.includes(id)) return kernel;
  return `${[id, ...(/^[\d.]+/.exec(version) ?? [])].join(' ')}, ${kernel}`;
}

export async function readAgentVersion(agent: AgentName, system: System): Promise<string | undefined> {
  const { integration, command, configDir } = SETUPS[agent];
  // An agent whose hooks depend on its version knows best where to find it.
  const registration =
    integration.kind === 'hooks'
      ? await integration.registration(system, [configDir(system)], false)
      : undefined;
  if (registration?.version !== undefined) return registration.version ?? undefined;
  const { ok, stdout } = await system.run({ argv: [command, '--version'] });
  // A wrapper script may print other versions first.
  return ok ? stdout.split('\n').map(versionIn).findLast(Boolean) : undefined;
}
