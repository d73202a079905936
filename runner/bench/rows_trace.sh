# shellcheck shell=sh disable=SC2154
# assay trace, on a recording of the model.
samples=10000000
if [ ! -e trace.done ]; then
    record $samples > trace.bin
    record ${samples}0 > trace-long.bin
    gzip -c trace.bin > trace.bin.gz
    touch trace.done
fi
trace='assay trace mos6502 2>/dev/null'

time_of 1 5 "$trace trace.bin" && row 'trace, raw samples' $samples 'goal 200 M/s'
time_of 1 3 "$trace trace-long.bin" && row 'trace, ten times as long' ${samples}0 'goal: the same memory'
time_of 1 3 "$trace trace.bin.gz" && row 'trace, gzipped' $samples ''
time_of 1 1 "$trace trace.bin --subject $build/bench/reference.so"
row 'trace, with a plug-in held to it' $samples ''
