# shellcheck shell=sh disable=SC2154
# The DSP's console captures, which cannot be shipped: ASSAY_VECTORS names the folder that has them.
captures=${ASSAY_VECTORS:-$source/../shared/vectors}/gcdsp/console
cases=136203
plugin="--subject $build/bench/dsp_plugin.so"

if [ -d "$captures" ]; then
    ln -sfn "$captures" dsp-console
    once='--vectors dsp-console'
    ten="$once $once $once $once $once $once $once $once $once $once"
    time_of 1 5 "assay run gcdsp.core $once" && row 'DSP captures, model, one core' $cases 'goal 2 M/s'
    time_of 1 5 "assay run $plugin $once" && row 'DSP captures, plug-in, one core' $cases 'goal 2 M/s'
    time_of 1 3 "assay run $plugin $ten" && row 'DSP captures, plug-in, ten times' ${cases}0 'goal 2 M/s'
else
    echo "DSP captures: skipped, since $captures is absent"
fi
time_of 1 3 "assay run $plugin --random 2000000" && row 'DSP generated, plug-in, one core' 2000000 ''
