// The Docker Sandboxes kit, in both of sbx's formats. Both carry the same files and run the same commands.
import { stringify } from 'yaml';
import { BRIDGE_CHECK, installScript } from './install-script.ts';

const ABOUT = {
  displayName: 'claudebar',
  description: "Puts this sandbox's sessions on the host's claudebar board",
};
const V2_DIR = '.claudebar-kit';
const V3_DIR = '/opt/claudebar-kit';

function lifecycle(installCommand: string, extraFields: object = {}): object {
  return {
    install: [
      { command: installCommand, user: '0', ...extraFields, description: "Register claudebar's hooks" },
    ],
    startup: [
      {
        command: ['sh', '-c', BRIDGE_CHECK],
        ...extraFields,
        description: 'Check that the bridge is mounted',
      },
    ],
  };
}

function yaml(document: object): string {
  return stringify(document, { lineWidth: 0 });
}

/** The content of every file of both kits, by its path within the kits' folder. */
export function kitFiles(
  bundles: ReadonlyMap<string, string>,
  agents: { name: string; configVariable?: string }[],
): Map<string, string> {
  const configVariables = agents.flatMap(({ configVariable }) => configVariable ?? []).sort();
  const payload: [string, string][] = [
    ['install.sh', installScript(configVariables)],
    ...[...bundles].map(([name, code]): [string, string] => [`lib/${name}`, code]),
  ];
  const v2Command = `kit=/home/agent/${V2_DIR}; [ -d "$kit" ] || kit=$HOME/${V2_DIR}; sh "$kit/install.sh"`;
  const v2 = { schemaVersion: '2', kind: 'mixin', name: 'claudebar', ...ABOUT, setup: lifecycle(v2Command) };
  const v3 = {
    schemaVersion: '3',
    kind: 'mixin',
    ...ABOUT,
    // Orders our install after that of the sandbox's agent, which would overwrite our hooks in its settings.
    integrates: agents.map(({ name }) => name).sort(),
    capabilities: [
      {
        type: 'com.docker.sandbox/lifecycle@1',
        config: lifecycle(`sh ${V3_DIR}/install.sh`, { env: ['CLAUDE_SIGNALS_DIR', ...configVariables] }),
      },
    ],
  };
  return new Map([
    ['v2/spec.yaml', yaml(v2)],
    ...payload.map(([name, content]): [string, string] => [`v2/files/home/${V2_DIR}/${name}`, content]),
    ['v3/claudebar.yaml', `# syntax=docker/sandbox-kit:3\n${yaml(v3)}`],
    ['v3/claudebar.dockerfile', `FROM scratch\nCOPY payload ${V3_DIR}\n`],
    ...payload.map(([name, content]): [string, string] => [`v3/payload/${name}`, content]),
  ]);
}
