# shellcheck shell=sh disable=SC2154
# Sweeps of record units, on one core.
sweep() { # NAME CASES PEER_ARGUMENT OPTIONS
    time_of 1 1 "cmocka_peer $3 2>&1" && row "$1, one cmocka assertion a case" "$2" peer
    peer=$seconds
    time_of 1 2 "assay run --subject $build/bench/reference.so --sweep $4"
    row "$1, batch subject" "$2" 'goal 8x' "$peer"
    time_of 1 1 "PER_CASE=1 assay run --subject $build/bench/reference.so --sweep $4"
    row "$1, per-case subject" "$2" 'goal 1.5x' "$peer"
}
sweep 'GQR sweep' 4294967296 gqr 'gekko.gqr --set store=1 --set gqr=0x0307'
sweep 'combiner sweep' 805306368 combiner 'flipper.combiner --set alpha=0 --set d=0'

for unit in mos6502 gcdsp.alu gekko.gqr flipper.combiner; do
    time_of 2 1 "PER_CASE=1 assay run $unit --subject $build/bench/reference.so --sweep"
    row "bare --sweep of $unit, per-case, two cores" 0 'goal about 60 s'
done
