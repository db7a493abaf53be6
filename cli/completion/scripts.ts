// The completion scripts. Each passes the words on the command line to one hidden command, and hands its
// answer to the shell. The answer's first line is `words`, `files` or `folders`, and each further line is a word.
//
// The libraries for this, such as @bomb.sh/tab, pass the command line through `eval` in bash, and need the
// bash-completion package, which macOS lacks. Nothing here evaluates or expands what is typed or suggested.
import { shellQuote } from '../../core/base/shell-quote.ts';

export const SHELLS = ['zsh', 'bash', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

export const COMPLETE_COMMAND = '__complete';

/** It works both from `eval` and as the file `_claudebar` in a folder of `$fpath`. */
function zshScript(launcher: string): string {
  return `#compdef claudebar
_claudebar() {
  local program=${shellQuote(launcher)}
  [[ -x $program ]] || program=claudebar
  local -a answer suggestions
  answer=("\${(@f)$(command "$program" ${COMPLETE_COMMAND} zsh -- "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null </dev/null)}")
  suggestions=("\${(@)answer[2,-1]}")
  case $answer[1] in
    files) _files ;;
    folders) _files -/ ;;
    words) _describe claudebar suggestions -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' ;;
    *) return 1 ;;
  esac
}

if [[ \${funcstack[1]-} == _claudebar ]]; then
  _claudebar "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
  compdef _claudebar claudebar
fi
`;
}

/** macOS has bash 3.2, which lacks `mapfile` and `compopt`. It offers files whenever there is no suggestion. */
function bashScript(launcher: string): string {
  return `_claudebar() {
  local program=${shellQuote(launcher)} answer kind word
  [ -x "$program" ] || program=claudebar
  answer=$(
    words=()
    for ((index = 1; index < COMP_CWORD; index++)); do words[index]=\${COMP_WORDS[index]}; done
    words[COMP_CWORD]=$2
    command "$program" ${COMPLETE_COMMAND} bash -- "\${words[@]}" 2>/dev/null </dev/null
  )
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r word; do COMPREPLY[\${#COMPREPLY[@]}]=$word; done
  } <<<"$answer"
  case $kind in
    words) compopt +o default 2>/dev/null ;;
    folders) compopt +o default -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -o default -F _claudebar claudebar
`;
}

function fishScript(launcher: string): string {
  // Unlike a POSIX shell, fish reads backslashes inside single quotes.
  const quotedLauncher = `'${launcher.replace(/['\\]/g, '\\$&')}'`;
  return `function __claudebar_complete
    set -l program ${quotedLauncher}
    test -x $program; or set program claudebar
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    set -l answer (command $program ${COMPLETE_COMMAND} fish -- $words "$current" 2>/dev/null </dev/null)
    switch "$answer[1]"
        case files
            __fish_complete_path "$current"
        case folders
            __fish_complete_directories "$current"
        case words
            set -e answer[1]
            string join -- \\n $answer
    end
end
complete -c claudebar -e
complete -c claudebar -f -a '(__claudebar_complete)'
`;
}

/** A script prefers the installed launcher, which starts several times faster than the package's `bin`. */
export function completionScript(shell: Shell, launcher: string): string {
  return { zsh: zshScript, bash: bashScript, fish: fishScript }[shell](launcher);
}
