#!/bin/sh
# Usage: fuzz.sh BUILD SECONDS TARGET...
# Runs each target until it has had so much processor time, and prints a row of figures for it.
# What it learns stays in BUILD/fuzz/corpus, for the next time.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
seconds=$2
shift 2
cd "$build/fuzz"
PATH=$build:$build/fuzz:$PATH
ASSAY_FUZZ_SCRATCH=$(mktemp -d)
trap 'rm -rf "$ASSAY_FUZZ_SCRATCH"' EXIT
# A refusal ends the real program, so it frees nothing.
ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=32:malloc_context_size=4:handle_abort=1
export ASSAY_FUZZ_SCRATCH ASAN_OPTIONS UBSAN_OPTIONS=print_stacktrace=1

# shellcheck source=runner/fuzz/seeds.sh
. "$here/seeds.sh"

mkdir -p findings
status=0
for target; do
    rm -rf "seeds/$target"
    mkdir -p "corpus/$target" "seeds/$target"
    (cd "seeds/$target" && "seed_$target") > "$target.log" 2>&1 || { cat "$target.log"; exit 2; }
    case $target in vectors | results | known) longest=98304 ;; *) longest=32768 ;; esac
    # libFuzzer ends in good order on SIGUSR1, which the target raises when its time is up.
    if ASSAY_FUZZ_SECONDS=$seconds "./fuzz_$target" -close_fd_mask=3 -print_funcs=0 -timeout=30 "-max_len=$longest" \
        -rss_limit_mb=4096 -print_final_stats=1 -entropic_scale_per_exec_time=1 \
        "-artifact_prefix=$PWD/findings/$target-" "$PWD/corpus/$target" "$PWD/seeds/$target" \
        > "$target.log" 2>&1; then
        awk -v target="$target" '/ cov: / { for (i = 1; i < NF; i++) if ($i == "cov:") edges = $(i + 1) }
            /number_of_executed_units/ { print target ": " $2 " inputs, " edges " edges, no finding" }' \
            "$target.log"
    else
        grep -v '^#[0-9]*	' "$target.log" | tail -n 100
        cat "$ASSAY_FUZZ_SCRATCH/finding" 2>/dev/null || true
        status=1
    fi
done
exit $status
