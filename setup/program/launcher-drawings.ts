// The part of the launcher that prints the daemon's saved drawing for a menu or a status line. It runs
// hundreds of times a minute, so it is made of shell builtins. serve/daemon/drawing-files.ts is the other end.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { isSecret, isSettingKey } from '../../core/config/settings.ts';
import type { Paths } from '../../core/system/paths.ts';
import { ANSWERS, CALLER_VARIABLES, REQUEST_BUILD, SEPARATOR } from '../../plugin/request.ts';
import { MENU_HOST_VARIABLES, MENU_HOSTS } from '../../render/menu/hosts.ts';

/** A `case` pattern for the command lines that print a menu. */
export const MENU_COMMANDS = ['menu', ...MENU_HOSTS.map((host) => `'menu --host ${host}'`)].join(' | ');

/** The seconds between looks for the daemon's answer. After the last, the caller draws for itself. */
const PAUSES = '0.004 0.008 0.02 0.05 0.1 0.1';
const LONGEST_INPUT = 16_384;

const SECRETS = CALLER_VARIABLES.filter((name) => isSettingKey(name) && isSecret(name));

/** Expands to the assignment if the variable is set. Of a secret, it says only whether there is one. */
function assignmentOf(name: string): string {
  const value = SECRETS.includes(name) ? `\${${name}:+secret}` : `$${name}`;
  return `\${${name}+${name}=${value}$separator}`;
}

/** Exits if it has printed a drawing. Otherwise the rest of the launcher runs, with any input in `$input`. */
export function savedDrawingScript({ userHome }: Paths): string {
  return `drawings=$CLAUDEBAR_HOME/cache/drawings separator='${SEPARATOR}' has_input=

# Only Linux shows that a process is stopped. Elsewhere its lease runs out within two seconds.
has_daemon() {
  [ "$HOME" = ${shellQuote(userHome)} ] || return
  case $BOARD_DAEMON in 0 | [Ff]* | [Nn]* | [Oo][Ff]*) return 1 ;; esac
  daemon= state=
  read -r _ daemon _ <"$CLAUDEBAR_HOME/daemon.pid"
  kill -0 "$daemon" || return
  read -r _ _ state _ <"/proc/$daemon/stat"
  case $state in [TtZ]) return 1 ;; esac
} 2>/dev/null

# Sets $input to all of stdin, and $json to the same on one line.
read_input() {
  input= json= has_input=1
  while IFS= read -r line; do
    input="$input$line
" json=$json$line
  done
  input=$input$line json=$json$line
}

# Sets $session, and zeroes the one figure in $json that grows at every run, so that an idle session repeats
# its request. A quote inside a JSON string has a backslash before it, so these patterns match only keys.
scan_input() {
  [ \${#json} -le ${LONGEST_INPUT} ] || return
  fields=$json json= session=
  set -f
  IFS=,
  for field in $fields; do
    case $field in
      *'"total_duration_ms":'*[0-9]) field=\${field%:*}:0 ;;
      *'"session_id":'*) session=\${field%'"'*} session=\${session##*'"'} ;;
    esac
    json=$json,$field
  done
  unset IFS
  set +f
  json=\${json#,}
  case $session in *[![:alnum:]_-]*) session= ;; esac
}

print_lines() {
  while IFS= read -r line; do printf '%s\\n' "$line"; done
}

# Prints the saved text with the command $1. Returns 1 if there is none for this request yet, and 2 if the
# daemon will give none. A note in changes/ means that the daemon has not drawn our latest write.
print_saved() {
  for note in "$drawings"/changes/*; do [ "$note" = "$drawings/changes/*" ] || return 1; done
  [ -f "$caller.drawing" ] || return 1
  {
    IFS= read -r saved && [ "$saved" = "$request" ] || return 1
    read -r answer && [ "$answer" = ${ANSWERS.drawn} ] && "$1" || return 2
  } <"$caller.drawing"
}

# Takes the caller's name, the command line, and the command that prints.
print_drawing() {
  # A secret that is not valid shows as a problem, and the daemon is never given one to check.
  case ${SECRETS.map((name) => `$${name}`).join('')} in *[![:graph:]]*) return 1 ;; esac
  caller=$drawings/$1
  request="${REQUEST_BUILD}$separator$2$separator\\
${CALLER_VARIABLES.map(assignmentOf).join('\\\n')}$json"
  # Writing the file gives it the present time. Truncating it would make ext4 flush it to the disk.
  echo 1<>"$caller.asked" && [ "$drawings/lease" -nt "$caller.asked" ] || return
  print_saved "$3"
  case $? in 0) return 0 ;; 2) return 1 ;; esac
  printf '%s\\n' "$request" >"$caller.request" && kill -s URG "$daemon" || return
  for pause in ${PAUSES}; do
    sleep "$pause"
    print_saved "$3"
    case $? in 0) return 0 ;; 2) return 1 ;; esac
  done
  return 1
} 2>/dev/null

case $* in
  statusline)
    has_daemon && read_input && scan_input && print_drawing "statusline-$session" "$*" print_lines && exit 0
    ;;
  'statusline --tee')
    # The input goes on to the user's own status line first, so that it does not wait for claudebar.
    read_input
    { printf %s "$input"; } 2>/dev/null
    exec >/dev/null
    has_daemon && scan_input && print_drawing "tee-$session" "$*" print_lines && exit 0
    ;;
  ${MENU_COMMANDS})
    json=
    has_daemon && print_drawing "menu-$3${MENU_HOST_VARIABLES.map((name) => `\${${name}+${name}}`).join('')}" "$*" cat && exit 0
    ;;
esac
`;
}
