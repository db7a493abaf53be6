import { NO_BRIDGE } from '../core/sandbox.ts';

/** Runs once, as root, when the sandbox is created: after the agent's own kit has written its settings. */
export const INSTALL_SCRIPT = `#!/bin/sh
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
case $kit in
  */.claudebar-kit) HOME=\${kit%/*} ;;
  *) [ ! -d /home/agent ] || HOME=/home/agent ;;
esac
export HOME

node=$(command -v node || :)
for other in /usr/local/bin/node /usr/bin/node "$HOME"/.nvm/versions/node/*/bin/node; do
  [ -n "$node" ] || [ ! -x "$other" ] || node=$other
done
if [ -z "$node" ] || ! "$node" -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
  echo 'claudebar: this image has no Node.js 20 or later, which the kit needs; use a template that has it, or leave the kit out.' >&2
  exit 1
fi

"$node" "$kit/lib/cli.cjs" install --no-deps --sandbox

if [ "$(id -u)" = 0 ]; then
  owner=$(stat -c %u:%g "$HOME")
  chown -R "$owner" "$HOME/.claudebar"
  chown "$owner" "$HOME/.claude" "$HOME/.claude/settings.json"
fi
`;

/** Runs at every start, since extra paths may not be mounted yet while the kit installs. */
export const BRIDGE_CHECK = `for dir in "\${CLAUDE_SIGNALS_DIR:-}" /Users/*/.claude-signals /home/*/.claude-signals; do [ ! -d "$dir" ] || exit 0; done; echo 'claudebar: ${NO_BRIDGE}' >&2`;
