# Completion of calib for bash. It asks calib itself, so it never goes out of date.
_calib() {
    local word=${COMP_WORDS[COMP_CWORD]} line
    local before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
    [[ $word == = ]] && word= # bash splits --format=csv into three words
    COMPREPLY=()
    while IFS= read -r line; do
        COMPREPLY+=("${line%%$'\t'*}")
    done < <(calib __complete "${before[@]}" "$word" 2>/dev/null)
}
complete -o default -F _calib calib
