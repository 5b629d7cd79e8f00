#!/usr/bin/env bash
# man-page.sh PROGRAM OUTPUT: writes voxspan(1) from what the program and each of its commands say to --help.
set -euo pipefail
program=$1

# A help text as roff. Options and commands become tagged paragraphs, and other indented lines keep their columns.
to_roff() {
    sed -e 's/\\/\\e/g' -e "s/'/\\\\(aq/g" -e 's/-/\\-/g' | awk '
        function leave_block() { if (in_block) print ".fi"; in_block = 0 }
        function tag(width) { print ".TP\n\\fB" substr($0, 3, width - 2) "\\fR"; $0 = substr($0, width + 1); sub(/^ +/, "") }
        /^$/ { leave_block(); list = ""; print ".PP"; next }
        sub(/^Usage: /, "") { print "\\fB" $0 "\\fR"; next }
        /^(Options|Commands):$/ { list = $0; print; next }
        list == "Options:" && match($0, /^  (\\-., )?\\-\\-[^ ]+( [^ ]+)?/) { tag(RLENGTH) }
        list == "Commands:" && match($0, /^  [^ ]+/) { tag(RLENGTH) }
        /^ / { if (!in_block) print ".nf"; in_block = 1; print; next }
        { leave_block(); print "\\&" $0 }
        END { leave_block() }'
}

# describe [COMMAND...]: its help, and then that of each command that it lists.
describe() {
    local help command
    help=$("$program" "$@" --help)
    to_roff <<<"$help"
    (($#)) || echo .SH COMMANDS
    while read -r command _; do
        echo ".SS voxspan ${*:+$* }$command"
        describe "$@" "$command" </dev/null
    done < <(sed -n '/^Commands:$/,/^$/s/^  //p' <<<"$help")
}

{
    cat <<END
.TH VOXSPAN 1 "" "$("$program" --version)" "User Commands"
.nh
.ad l
.SH NAME
voxspan \\- bake, inspect and serve voxel worlds for games
.SH DESCRIPTION
END
    describe
    cat <<'END'
.SH EXIT STATUS
0 for success, 1 for a failure, and 2 for a wrong command line.
.SH SEE ALSO
The manual, in share/doc/voxspan under the prefix in which this is installed,
and a town and a kit of pieces to try it on, in share/voxspan.
END
} >"$2.part"
mv "$2.part" "$2"
