// Generates the two shell scripts through which other programs start claudebar: the launcher, which finds
// Node, and the menu host's plugin. Both must run under dash and bash 3.2.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { LAUNCHER_MARK, RELEASE_COMMENT } from '../../core/system/installed-release.ts';
import { MENU_REFRESHES } from '../../core/system/menu-refresh.ts';
import type { Paths } from '../../core/system/paths.ts';
import { WAIT_ARGUMENT } from '../../hooks/agent.ts';
import { agentNames, hookReplyFor } from '../../hooks/agents.ts';
import { PROBLEM_SIGN } from '../../render/problem-sign.ts';
import { SOURCED_VARIABLE } from '../agents/statusline-entry.ts';
import { MENU_COMMANDS, savedDrawingScript } from './launcher-drawings.ts';
import { launcherWord } from './launcher-path.ts';
import { toolResultScript } from './launcher-tool-results.ts';

export const PLUGIN_NAME = 'claudebar.3s.ts';

/**
 * The first two flags keep a resident process's heap small. `--optimize-for-size` would save 4 MB more, but its garbage
 * collections add a third to the cost. V8's threads and optimiser cost more than they save in short bursts.
 */
const SMALL_HEAP_FLAGS = '--max-semi-space-size=1 --heap-growing-percent=20 --single-threaded --no-opt';

/** The same as the timeout of Claude Code's other hooks. */
const RECORDING_LIMIT_SECONDS = 5;

const SYSTEM_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

export function launcherScript(paths: Paths, isSandbox: boolean, prefixes = SYSTEM_PREFIXES): string {
  const hookReplies = agentNames()
    .filter(hookReplyFor)
    .map((agent) => `    [ "$2" != ${agent} ] || printf %s ${shellQuote(hookReplyFor(agent))}`);
  return `#!/bin/sh
${LAUNCHER_MARK} Hooks and the plugin call this path.
${RELEASE_COMMENT}
# The status line's shell sources this file, which saves a process every two seconds in every session. dash
# passes no arguments to a sourced file, and zsh would misread it.
if [ -n "$${SOURCED_VARIABLE}" ]; then
  unset ${SOURCED_VARIABLE}
  set -- statusline
  [ -z "$ZSH_VERSION" ] || exec ${shellQuote(paths.launcher)} "$@"
fi
home=${shellQuote(paths.home)}
export CLAUDEBAR_HOME="\${CLAUDEBAR_HOME:-$home}"${isSandbox ? ' CLAUDEBAR_SANDBOX=1' : ''}

# The shell parses a script as it goes, so the cases that need no Node come first.
${savedDrawingScript(paths)}
${toolResultScript()}
# Searches the usual places for Node: an upgrade removes the versioned directory that Node was in, and a menu
# host has no useful PATH.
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

# Saves Node's real path, since going through a version manager's shim would double the time of every start.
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

# A project's NODE_OPTIONS can stop Node from starting, and extra certificates slow down every start.
run_quickly() {
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  if [ -n "$has_input" ]; then
    printf %s "$input" | "$node" "$home/lib/start.cjs" "$@"
  else
    "$node" "$home/lib/start.cjs" "$@"
  fi
} 2>/dev/null

# Called after a failed run: the code cache may be damaged, or the saved Node may exist but fail to start.
recover() {
  rm -f "$home"/cache/*.v8
  find_node
} 2>/dev/null

log_failed_hook() {
  printf '{"version":1,"at":%s000,"source":"hook","message":"Node was missing or did not run it"}\\n' \\
    "$(date +%s)" >"$home/launch-failure.log"
} 2>/dev/null

# A Node that fails to start has not read the input, so a second run still gets it.
run_or_recover() {
  has_node && run_quickly "$@"
  code=$?
  case $code in ${[0, ...MENU_REFRESHES.map(({ exitCode }) => exitCode)].join(' | ')}) return $code ;; esac
  [ "$1" != hook ] || log_failed_hook
  recover && run_quickly "$@"
}

# Refreshes the menu in the background, with none of the agent's pipes, so that the agent does not wait. Each
# refresh dims the icon, so there is only one, and the alert goes out with the menu's next regular run.
refresh_menu() {
  "$@" </dev/null >/dev/null 2>&1 &
  exit 0
}

# Prints an error as a menu: JSON for Waybar, one line for tmux, and plain rows with no parameters for the rest.
trouble() {
  if [ "$3" = waybar ]; then
    printf '{"text":"✳ ${PROBLEM_SIGN}","tooltip":"%s. %s."}\\n' "$1" "$2"
  elif [ "$3" = tmux ]; then
    printf '✳ ${PROBLEM_SIGN} %s\\n' "$1"
  else
    printf '%s\\n' '✳ ${PROBLEM_SIGN}' '---' "$1" "$2"
  fi
}

case $* in
  'hook '*' ${WAIT_ARGUMENT}')
    # The agent gives this entry a day, and may hold its dialog back meanwhile. So recording has a limit of its own.
    (trap 'kill $!; exit' TERM; sleep ${RECORDING_LIMIT_SECONDS} & wait; kill $$) </dev/null >/dev/null 2>&1 &
    watchdog=$!
    # The hook prints its request's id if that can be answered. A smaller process then waits in its place.
    request=$(exec 2>/dev/null; run_or_recover "$@")
    code=$?
    # A plugin takes the end of stderr as the sign that the request is recorded.
    exec 2>/dev/null
    kill "$watchdog"
    case $code in
      0) ;;
${MENU_REFRESHES.map(({ exitCode, argv }) => `      ${exitCode}) (refresh_menu ${argv.map(shellQuote).join(' ')}) ;;`).join('\n')}
      *) cat >/dev/null ;;
    esac
    unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
    [ -n "$request" ] && has_node && "$node" ${SMALL_HEAP_FLAGS} "$home/lib/waiter.cjs" "$request"
    exit 0
    ;;
  hook | 'hook '*)
${hookReplies.join('\n')}
    run_or_recover "$@"
    case $? in
      0) exit 0 ;;
${MENU_REFRESHES.map(({ exitCode, argv }) => `      ${exitCode}) refresh_menu ${argv.map(shellQuote).join(' ')} ;;`).join('\n')}
    esac
    # Drain the input, since an agent reports an error for a hook that leaves it unread.
    { cat >/dev/null; } 2>/dev/null
    exit 0
    ;;
  statusline)
    run_or_recover "$@" && exit 0
    echo '[x_x] claudebar could not draw this line; run claudebar doctor'
    exit 0
    ;;
  'statusline --tee')
    run_or_recover "$@"
    exit 0
    ;;
  daemon)
    has_node && HOME=${shellQuote(paths.userHome)} exec "$node" ${SMALL_HEAP_FLAGS} "$home/lib/daemon.cjs"
    ;;
  serve | 'bridge import')
    # launchd appends these commands' errors to the log, and starts them again for as long as they fail.
    [ ! -s "$home/services.log" ] || find "$home/services.log" -size +32 -exec cp /dev/null {} \\;
    ;;
  doctor* | install* | uninstall*)
    { has_node && "$node" --version >/dev/null; } 2>/dev/null || recover
    ;;
  ${MENU_COMMANDS})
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
 * The plugin is a shell script, because the menu host's PATH has no Node and Node is slow to load a .ts file.
 * It is valid TypeScript as well: the shell's commands are inside a TypeScript comment.
 */
export function pluginScript(paths: Paths): string {
  const launcher = launcherWord(paths);
  const missing = `printf '%s\\n' '✳ ${PROBLEM_SIGN}' '---' 'claudebar is not installed any more' 'Install it again, or delete this plugin'`;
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
