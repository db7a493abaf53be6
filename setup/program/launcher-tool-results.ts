// The part of the launcher that spares Node the hook after every tool call. core/store/unblocked.ts marks
// the sessions for which that hook has nothing to record.
import { shellQuote } from '../../core/base/shell-quote.ts';
import { TOOL_EVENTS } from '../../hooks/agents.ts';

/** A payload names its session and event within this many bytes, before the tool's input and output. */
const HEAD_BYTES = 4096;

/** Exits if the hook has nothing to record. Otherwise the rest of the launcher runs, with the payload in `$input`. */
export function toolResultScript(): string {
  const cases = Object.entries(TOOL_EVENTS).map(([agent, events = []]) => {
    const patterns = events.map(({ name, ending = '' }) => `${name}:*${ending && shellQuote(ending)}`);
    return `  'hook ${agent}') is_unblocked ${agent} && case $event:$input in ${patterns.join(' | ')}) exit 0 ;; esac ;;`;
  });
  return `# Reads the payload, and sets $event. Succeeds if the agent's session has no open request. The search stops at
# the tool's own input and output, which may have keys of the same names.
is_unblocked() {
  input=$(cat) || return
  has_input=1 fields=$input session= event=
  [ \${#input} -le ${HEAD_BYTES} ] || fields=$(printf %.${HEAD_BYTES}s "$input")
  set -f
  IFS=,
  for field in $fields; do
    value=\${field%'"'*}
    case $field in
      *'"tool_input":'* | *'"tool_response":'*) break ;;
      *'"session_id":'*) session=\${value##*'"'} ;;
      *'"hook_event_name":'*) event=\${value##*'"'} ;;
    esac
    [ -z "$session" ] || [ -z "$event" ] || break
  done
  unset IFS
  set +f
  [ -f "$CLAUDEBAR_HOME/cache/unblocked/$1-$session" ]
} 2>/dev/null

case $* in
${cases.join('\n')}
esac
`;
}
