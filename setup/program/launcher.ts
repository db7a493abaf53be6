// The two shell scripts that stand between the outside world and Node. They must run under dash and bash 3.2.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { MENU_REFRESHES } from '../../core/system/menu-refresh.ts';
import type { Paths } from '../../core/system/paths.ts';
import { START_RELAY } from '../../core/system/relay-process.ts';
import { agentNames, hookReplyFor } from '../../hooks/agents.ts';
import { MENU_HOSTS } from '../../render/menu/hosts.ts';

export const PLUGIN_NAME = 'claudebar.3s.ts';

export const LAUNCHER_MARK = "# claudebar's launcher, written by its installer.";

const SYSTEM_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

export function launcherScript(paths: Paths, isSandbox: boolean, prefixes = SYSTEM_PREFIXES): string {
  const quickMenus = ['menu', ...MENU_HOSTS.map((host) => `'menu --host ${host}'`)].join(' | ');
  const hookReplies = agentNames()
    .filter(hookReplyFor)
    .map((agent) => `    [ "$2" != ${agent} ] || printf %s ${shellQuote(hookReplyFor(agent))}`);
  return `#!/bin/sh
${LAUNCHER_MARK} Hooks and the plugin call this path.
home=${shellQuote(paths.home)}
export CLAUDEBAR_HOME="\${CLAUDEBAR_HOME:-$home}"${isSandbox ? ' CLAUDEBAR_SANDBOX=1' : ''}

# An upgrade removes the versioned directory that Node was in, and a menu's host has no useful PATH.
find_node() {
  for node in "$(command -v node)" \\
    ${prefixes.map((prefix) => `${shellQuote(prefix)}/bin/node ${shellQuote(prefix)}/opt/node*/bin/node`).join(' \\\n    ')} \\
    "\${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/*/bin/node "\${VOLTA_HOME:-$HOME/.volta}/bin/node" \\
    "\${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node \\
    "$HOME"/.local/share/mise/installs/node/*/bin/node "$HOME"/.asdf/installs/nodejs/*/bin/node; do
    remember_node && return
  done
  for fnm in "\${FNM_DIR:-$HOME/.fnm}" "$HOME/.local/share/fnm" "$HOME/Library/Application Support/fnm"; do
    for node in "$fnm/aliases/default/bin/node" "$fnm"/node-versions/*/installation/bin/node; do
      remember_node && return
    done
  done
  return 1
}

# Asks Node for its real path, since a version manager's shim would double the time of every start.
remember_node() {
  [ -x "$node" ] || return
  node=$(NODE_OPTIONS='' "$node" -p 'parseInt(process.versions.node) >= 20 ? process.execPath : ""' </dev/null) || return
  [ -n "$node" ] || return
  printf '%s\\n' "$node" >"$home/node-path" || :
}

has_node() {
  node=
  IFS= read -r node <"$home/node-path"
  [ -x "$node" ] || find_node
} 2>/dev/null

# A project's Node options can break a start, and extra certificates slow every one.
run_quickly() {
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  "$node" "$home/lib/start.cjs" "$@"
} 2>/dev/null

# After a failed run: saved code may be damaged, or Node may still be there but no longer start.
recover() {
  rm -f "$home"/cache/*.v8
  find_node
} 2>/dev/null

# In the background and with none of the agent's pipes, so that the agent waits for nothing. The second
# refresh comes once the state has lasted long enough for an alert.
refresh_menu() {
  { "$@" && sleep 2 && "$@"; } </dev/null >/dev/null 2>&1 &
  exit 0
}

# In a session of its own, so that it outlives the terminal of the agent that happened to start it. It is
# started again if it is killed, since a long turn fires no hook that would.
start_relay() {
  "$(command -v setsid || echo nohup)" /bin/sh -c 'for _ in 1 2 3 4 5; do "$0" "$1" bridge relay && exit; sleep 1; done' \\
    "$node" "$home/lib/cli.cjs" </dev/null >/dev/null 2>&1 &
  exit 0
}

# Plain rows with no parameters, which every host accepts but Waybar.
trouble() {
  if [ "$3" = waybar ]; then
    printf '{"text":"✳ ⚠️","tooltip":"%s. %s."}\\n' "$1" "$2"
  else
    printf '%s\\n' '✳ ⚠️' '---' "$1" "$2"
  fi
}

case $* in
  hook | 'hook '*)
${hookReplies.join('\n')}
    has_node && run_quickly "$@"
    case $? in
      0) exit 0 ;;
      ${START_RELAY}) start_relay ;;
${MENU_REFRESHES.map(({ exitCode, argv }) => `      ${exitCode}) refresh_menu ${argv.map(shellQuote).join(' ')} ;;`).join('\n')}
    esac
    # An agent reports a hook that leaves its input unread.
    { cat >/dev/null; } 2>/dev/null
    recover
    { printf '{"version":1,"at":%s000,"source":"hook","message":"Node was missing or did not run it"}\\n' \\
      "$(date +%s)" >"$home/launch-failure.log"; } 2>/dev/null
    exit 0
    ;;
  statusline)
    has_node && run_quickly "$@" && exit 0
    recover
    echo '[x_x] claudebar could not draw this line; run claudebar doctor'
    exit 0
    ;;
  'statusline --tee')
    # The user's own status line gets its input first, and waits for nothing of ours. The dot keeps final newlines.
    input=$(cat; echo .)
    { printf %s "\${input%.}"; } 2>/dev/null
    exec >/dev/null
    { has_node && printf %s "\${input%.}" | run_quickly "$@"; } || recover
    exit 0
    ;;
  doctor | install* | uninstall*)
    { has_node && "$node" --version >/dev/null; } 2>/dev/null || recover
    ;;
  ${quickMenus})
    has_node && run_quickly "$@" && exit 0
    if recover; then
      run_quickly "$@" || trouble 'claudebar could not draw the board' 'Run claudebar doctor in a terminal, or install it again' "$3"
    else
      trouble 'claudebar cannot find Node.js 20 or later' 'Install it (brew install node), and the board comes back by itself' "$3"
    fi
    exit 0
    ;;
esac

has_node && exec "$node" "$home/lib/cli.cjs" "$@"
echo 'claudebar: Node.js 20 or later was not found; install it and try again.' >&2
exit 1
`;
}

/**
 * A shell script, because the host's PATH has no Node and Node is slow to load a .ts file. It is valid
 * TypeScript as well: what the shell runs is a comment there.
 */
export function pluginScript(paths: Paths): string {
  const launcher = shellQuote(paths.launcher);
  const missing = `printf '%s\\n' '✳ ⚠️' '---' 'claudebar is not installed any more' 'Install it again, or delete this plugin'`;
  return `#!/bin/sh
':' //; [ -x ${launcher} ] && exec ${launcher} menu; ${missing}; exit 0

// <xbar.title>claudebar</xbar.title>
// <xbar.desc>Which coding agent needs you, and why.</xbar.desc>
// <xbar.dependencies>node</xbar.dependencies>
// <swiftbar.runInBash>false</swiftbar.runInBash>
// <swiftbar.hideAbout>true</swiftbar.hideAbout>
// <swiftbar.hideRunInTerminal>true</swiftbar.hideRunInTerminal>
// <swiftbar.hideLastUpdated>true</swiftbar.hideLastUpdated>
// <swiftbar.hideDisablePlugin>true</swiftbar.hideDisablePlugin>
`;
}
