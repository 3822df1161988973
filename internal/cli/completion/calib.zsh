#compdef calib
# Completion of calib for zsh. It asks calib itself, so it never goes out of date.
_calib() {
    local -a choices
    choices=(${(f)"$(calib __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
    if (( $#choices )); then
        choices=("${(@)${(@)choices/$'\t'/:}%:}")
        _describe calib choices
    else
        compset -P '--*='
        _files
    fi
}
if [[ $funcstack[1] == _calib ]]; then _calib "$@"; else compdef _calib calib; fi
