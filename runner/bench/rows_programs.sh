# shellcheck shell=sh disable=SC2154
# Random programs, with the model as the subject.
for unit in mos6502 arm7 sh4 gekko.cpu gcdsp.core; do
    time_of 1 2 "assay run $unit --random 250000 --length 24"
    row "programs of 24, $unit, one core" 250000 'goal 0.25 M/s'
done
