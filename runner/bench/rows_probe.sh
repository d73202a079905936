# shellcheck shell=sh disable=SC2154
# Dolphin through the probe, end to end on one core. The goals are twice the rates of a first
# prototype, which sent every byte through the emulated USB Gecko.

# probe_row UNIT ENGINE CASES GOAL. Known causes need no fresh Dolphin for their examples.
probe_row() {
    time_of 1 2 "assay run $1 --subject dolphin:$2 --random $3 --known $source/runner/probe/tests/dolphin-known.json; [ \$? -le 1 ]"
    row "$1 on dolphin:$2" "$3" "$4"
}

time_of 1 5 'rm -f one.json; assay capture gekko.gqr --subject dolphin:jit --count 1 --output one.json'
row 'start Dolphin, and ask one case' 0 ''
probe_row gekko.gqr jit 3000000 'goal 0.2 M/s'
probe_row flipper.combiner software 1000000 'goal 0.032 M/s'
probe_row gcdsp.alu dsp-jit 100000 'goal 0.01 M/s'
probe_row gcdsp.addr dsp-interpreter 500000 ''
