# shellcheck shell=bash
# Completion for each of Korokoro's programs, from its own --help. Files are offered where nothing
# else fits.

_korokoro() {
    local program=$1 word=$2 previous=$3 help commands levels
    help=$("$program" --help 2>/dev/null)
    commands=$(sed -n 's/^  korokoro[a-z-]* \([a-z][a-z]*\).*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    fi
    ((COMP_CWORD == 1)) || commands=""

    COMPREPLY=()
    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")" -- "$word")
    elif [[ $previous != -* ]]; then
        levels=$(dirname "$(readlink -f "$(command -v "$program")")")/../share/korokoro/assets/levels
        [[ ${help%%$'\n'*} == *LEVEL* || ${help%%$'\n'*} == *NAME* ]] || levels=/nonexistent
        levels=$(for file in "$levels"/*.json; do [ ! -f "$file" ] || basename "$file" .json; done)
        mapfile -t COMPREPLY < <(compgen -W "$commands $levels" -- "$word")
    fi
}

complete -o default -F _korokoro korokoro korokoro-bench korokoro-import korokoro-level korokoro-mock \
    korokoro-remote korokoro-sim
