import { LOCKED_BRIDGE, NO_BRIDGE } from '../core/system/sandbox.ts';

/**
 * The kit's install script. It runs once, as root, when the sandbox is created, and after the agent's own kit
 * has written its settings.
 */
export function installScript(configVariables: string[]): string {
  return `#!/bin/sh
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
case $kit in
  */.claudebar-kit) HOME=\${kit%/*} ;;
  *) [ ! -d /home/agent ] || HOME=/home/agent ;;
esac
export HOME
# Some agents install themselves here, and install finds an agent by its command.
PATH=$PATH:$HOME/.local/bin

node=$(command -v node || :)
for other in /usr/local/bin/node /usr/bin/node "$HOME"/.nvm/versions/node/*/bin/node; do
  [ -n "$node" ] || [ ! -x "$other" ] || node=$other
done
if [ -z "$node" ] || ! "$node" -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
  echo 'claudebar: this image has no Node.js 20 or later, which the kit needs; use a template that has it, or leave the kit out.' >&2
  exit 1
fi

began=$(mktemp)
"$node" "$kit/lib/cli.cjs" install --no-deps --sandbox

# The install ran as root, so give the files that it made to the user that the agent runs as.
if [ "$(id -u)" = 0 ]; then
  for dir in "$HOME" ${configVariables.map((name) => `"\${${name}:-}"`).join(' ')}; do
    [ ! -d "$dir" ] || find "$dir/" -xdev -user 0 -cnewer "$began" -exec chown -h "$(stat -c %u:%g "$HOME")" {} +
  done
fi
rm -f "$began"
`;
}

/**
 * A shell command that warns if the bridge is missing or not writable. It runs at every start of the sandbox,
 * since extra paths may not be mounted yet while the kit installs.
 */
export const BRIDGE_CHECK = `say='${NO_BRIDGE}'; for dir in "\${CLAUDE_SIGNALS_DIR:-}" /Users/*/.claude-signals /home/*/.claude-signals; do [ -d "$dir" ] || continue; [ ! -w "$dir" ] || exit 0; say='${LOCKED_BRIDGE}'; done; echo "claudebar: $say" >&2`;
