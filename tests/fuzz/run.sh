#!/usr/bin/env bash
# run.sh PROGRAM TARGET SECONDS|short [LIBFUZZER OPTION...]
# A campaign keeps its corpus and its findings beside the program. A short run starts from the seeds alone, and tries
# the same inputs every time. `PROGRAM --target=TARGET FILE` repeats a finding.
set -euo pipefail
program=$1 target=$2 length=$3
kept=$(dirname "$program")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/seeds" "$work/corpus" "$kept/corpus/$target" "$kept/findings"

if [[ $length == short ]]; then
    # Traced comparisons see addresses, which differ from run to run.
    options=(-seed=1 -runs=4000 -use_cmp=0 -use_memmem=0 -timeout=300 "$work/corpus")
else
    options=(-max_total_time="$length" -timeout=30 "$kept/corpus/$target")
fi
TMPDIR=$work UBSAN_OPTIONS=print_stacktrace=1 "$program" --target="$target" --seeds="$work/seeds" \
    -artifact_prefix="$kept/findings/$target-" -max_len=16384 -malloc_limit_mb=512 -reload=0 -print_funcs=0 \
    "${options[@]}" "$work/seeds" "${@:4}" 2>&1 | sed -u '/^#[0-9]*.\(NEW\|REDUCE\)/d; /^######/,/^######/d'
