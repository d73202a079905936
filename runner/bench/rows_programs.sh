# shellcheck shell=sh disable=SC2154
# Random programs, with the model as the subject. The goal is for the mean of lengths 8 to 40.
for unit in mos6502 arm7 sh4 gekko.cpu gcdsp.core; do
    for length in 8 24 40; do
        goal=
        [ $length != 24 ] || goal='goal 0.25 M/s'
        time_of 1 2 "assay run $unit --random 250000 --length $length"
        row "programs of $length, $unit, one core" 250000 "$goal"
    done
done
