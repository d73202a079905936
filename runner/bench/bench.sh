#!/bin/sh
# Measures each row beside its peer. Usage: bench.sh BUILD [SECTION...]
# A section is a file rows_SECTION.sh beside this one. Data goes into BUILD/bench/data.
set -eu
build=$(cd "$1" && pwd)
source=$(cd "$(dirname "$0")/../.." && pwd)
shift
PATH=$build:$build/bench:$PATH
mkdir -p "$build/bench/data"
cd "$build/bench/data"

# time_of CORES RUNS COMMAND sets $seconds and $megabytes.
time_of() {
    measured=$(measure "$1" "$2" "$3") || exit 1
    seconds=${measured% *} megabytes=${measured#* }
}

# row NAME CASES GOAL [PEER_SECONDS] prints the last measurement. The ratio is the peer's time over ours.
row() {
    awk -v name="$1" -v cases="$2" -v goal="$3" -v peer="${4:-0}" -v own="$seconds" -v mb="$megabytes" 'BEGIN {
        printf "%-54s %8.3f s %5d MB", name, own, mb
        if (cases) printf " %9.2f M/s", cases / own / 1e6; else printf "%14s", ""
        if (peer) printf " %6.2fx", peer / own; else printf "%8s", ""
        print "  " goal
    }'
}

# cell CASES SMALL LARGE times two commands on one core, the second with ten times the work, and
# prints a cell of a Markdown table: the second's microseconds for each of its CASES (or without
# cases its milliseconds), how many times longer it took, and the peak memory of both.
cell() {
    time_of 1 2 "$2"
    before="$seconds $megabytes"
    time_of 1 1 "$3"
    echo "$before $seconds $megabytes" | awk -v cases="$1" '{
        cost = cases ? $3 * 1e6 / cases : $3 * 1e3
        digits = cost < 1 ? 2 : cost < 10 ? 1 : 0
        printf " %." digits "f, %.1fx, %d/%d |", cost, $3 / $1, $2, $4
    }'
}

first_bug() { assay list "$1" | awk 'found { print $1; exit } /bug:NAME/ { found = 1 }'; }
# Follows a command whose subject may be wrong.
# shellcheck disable=SC2016,SC2034
may_fail='; [ $? -le 1 ]'

[ $# -gt 0 ] || set -- "$source"/runner/bench/rows_*.sh
for section; do
    [ "${section#/}" != "$section" ] || section=$source/runner/bench/rows_$section.sh
    # shellcheck source=/dev/null
    . "$section"
done
