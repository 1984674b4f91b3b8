# shellcheck shell=bash
# Bash completion for solitaire-db. Subcommands and options come from its --help.

_solitaire_db() {
  local program=$1 word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')"
  elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    choices= # The rest belongs to another program.
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --judge ]]; then
    choices="hdu poj spoj"
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^ \+\(-h, *\)\?\(--[a-z-]\+\).*/\2/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _solitaire_db solitaire-db
