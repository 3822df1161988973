# Completion of calib for fish. It asks calib itself, so it never goes out of date.
function __calib_complete
    set -l before (commandline -opc)
    set -e before[1]
    set -l word (commandline -ct)
    set -l choices (calib __complete $before "$word" 2>/dev/null)
    if set -q choices[1]
        printf '%s\n' $choices
    else
        __fish_complete_path "$word"
    end
end
complete -c calib -f -a '(__calib_complete)'
