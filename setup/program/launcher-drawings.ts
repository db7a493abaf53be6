// The part of the launcher that prints the daemon's saved drawing for a menu or a status line. It runs
// hundreds of times a minute, so it is made of shell builtins, and it reads as few bytes as it can: `read`
// makes a system call for each. serve/daemon/drawing-files.ts is the other end.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { secretUrl } from '../../core/config/setting-kinds.ts';
import { isSecret, isSettingKey, SETTINGS } from '../../core/config/settings.ts';
import type { Paths } from '../../core/system/paths.ts';
import { REPLY_KEY, SESSION_KEY, SHOWN_KEYS } from '../../hooks/claude/statusline-input.ts';
import { CALLER_VARIABLES, DECLINED, REQUEST_BUILD, SEPARATOR } from '../../plugin/request.ts';
import { MENU_HOST_VARIABLES, MENU_HOSTS } from '../../render/menu/hosts.ts';

/** A `case` pattern for the command lines that print a menu. */
export const MENU_COMMANDS = ['menu', ...MENU_HOSTS.map((host) => `'menu --host ${host}'`)].join(' | ');

/** The seconds between looks for the daemon's answer. After the last, the caller draws for itself. */
const PAUSES = '0.008 0.015 0.03 0.05 0.1 0.1';
const LONGEST_INPUT = 16_384;

const SECRETS = CALLER_VARIABLES.filter((name) => isSettingKey(name) && isSecret(name));

const SECRET_URLS = SECRETS.filter((name) => isSettingKey(name) && SETTINGS[name].parse === secretUrl.parse);
/** What a request has in place of a secret. It is valid both as a key and as a URL. */
const SECRET_STAND_IN = 'https://secret.invalid';

/** Expands to the assignment if the variable is set. Of a secret, it says only whether there is one. */
function assignmentOf(name: string): string {
  const value = SECRETS.includes(name) ? `\${${name}:+${SECRET_STAND_IN}}` : `$${name}`;
  return `\${${name}+\${separator}${name}=${value}}`;
}

function patternFor(key: string): string {
  return `'"${key}":'*`;
}

const READING_INPUT = `# Sets $input to all of stdin, and $json to the same on one line.
read_input() {
  has_input=1
  while IFS= read -r line; do
    input="$input$line
" json=$json$line
  done
  input=$input$line json=$json$line
}

# Picks three things from $json: the $session, the values that are $shown, and a $reply figure that grows with
# each reply of the model. A quote in a JSON string has a backslash before it, so the patterns match only keys.
scan_input() {
  [ \${#json} -le ${LONGEST_INPUT} ] || return
  set -f
  IFS=',{} '
  for field in $json; do
    case $field in
      ${SHOWN_KEYS.map(patternFor).join(' | ')}) into=shown field=\${field#*:} ;;
      ${patternFor(SESSION_KEY)}) into=session field=\${field#*:} ;;
      ${patternFor(REPLY_KEY)}) into=reply field=\${field#*:} ;;
      '"'*'":'*) into=; continue ;;
    esac
    case $into in
      shown) shown=$shown,$field ;;
      session) session=$session$field ;;
      reply) reply=$reply$field ;;
    esac
  done
  unset IFS
  set +f
  session=\${session#'"'} session=\${session%'"'}
  case $session in *[![:alnum:]_-]*) shown=$shown,$session session= ;; esac
}`;

const PRINTING = `print_lines() {
  while IFS= read -r line; do printf '%s\\n' "$line"; done
}

# Prints the saved text with the command $1. Returns 1 if there is none for this request yet, and 2 if the
# daemon will give none. A note in changes/ means that the daemon has not drawn our latest write.
print_saved() {
  for note in "$drawings"/changes/*; do break; done
  [ "$drawings/lease" -nt "$caller.asked" ] || return 2
  [ "$note" = "$drawings/changes/*" ] && [ -f "$caller.drawing" ] || return 1
  {
    IFS= read -r saved && [ "$saved" = "$request" ] && IFS= read -r answer || return 1
    [ "$answer" != ${DECLINED} ] && "$1" || return 2
  } <"$caller.drawing"
}

leave_request() {
  printf '%s\\n' "$request" "$reply" "$json" >"$caller.request"
}

# Takes the caller's name, the command line, and the command that prints.
print_drawing() {
  # A secret that is not valid shows as a problem, and the daemon is never given one to check.
  case ${SECRETS.map((name) => `$${name}`).join('')} in *[![:graph:]]*) return 1 ;; esac
${SECRET_URLS.map((name) => `  case $${name} in '' | http://?* | https://?*) ;; *) return 1 ;; esac`).join('\n')}
  caller=$drawings/$1
  request="${REQUEST_BUILD}$separator$2$separator$shown\\
${CALLER_VARIABLES.map(assignmentOf).join('\\\n')}"
  # Writing the file gives it the present time, to compare with the lease.
  # Truncating it would make ext4 flush it to the disk.
  echo 1<>"$caller.asked" || return
  print_saved "$3"
  case $? in
    # A new reply changes nothing that is shown, but it confirms the usage meters, so the daemon gets to know.
    0) [ "$answer" = "$reply" ] || leave_request; return 0 ;;
    2) return 1 ;;
  esac
  leave_request && kill -s URG "$daemon" || return
  for pause in ${PAUSES}; do
    sleep "$pause"
    print_saved "$3"
    case $? in 0) return 0 ;; 2) return 1 ;; esac
  done
  return 1
}`;

/** Exits if it has printed a drawing. Otherwise the rest of the launcher runs, with any input in `$input`. */
export function savedDrawingScript({ userHome }: Paths): string {
  const menuName = `menu-$3${MENU_HOST_VARIABLES.map((name) => `\${${name}+${name}}`).join('')}`;
  return `drawings=$CLAUDEBAR_HOME/cache/drawings separator='${SEPARATOR}'
has_input= input= json= into= session= shown= reply= daemon= state=

# Only Linux shows that a process is stopped. Elsewhere its lease runs out within two seconds.
has_daemon() {
  [ "$HOME" = ${shellQuote(userHome)} ] || return
  case $BOARD_DAEMON in 0 | [Ff]* | [Nn]* | [Oo][Ff]*) return 1 ;; esac
  read -r _ daemon _ <"$CLAUDEBAR_HOME/daemon.pid"
  kill -0 "$daemon" || return
  [ -e "/proc/$daemon" ] || return 0
  while read -r field state _ && [ "$field" != State: ]; do :; done <"/proc/$daemon/status"
  case $state in [TtZ]) return 1 ;; esac
}

${READING_INPUT}

${PRINTING}

case $* in
  statusline)
    has_daemon && read_input && scan_input && print_drawing "statusline-$session" "$*" print_lines && exit 0
    ;;
  'statusline --tee')
    # The input goes on to the user's own status line first, so that it does not wait for claudebar.
    read_input
    printf %s "$input"
    exec >/dev/null
    has_daemon && scan_input && print_drawing "tee-$session" "$*" print_lines && exit 0
    ;;
  ${MENU_COMMANDS})
    has_daemon && print_drawing "${menuName}" "$*" cat && exit 0
    ;;
esac 2>/dev/null
`;
}
