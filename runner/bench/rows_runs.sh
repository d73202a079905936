# shellcheck shell=sh disable=SC2154
# Start-up, the default tier, a subject on the JSON pipe, and runs in which everything fails.
time_of 1 20 'assay eval gekko.gqr store=1 gqr=4 value=0x43800000' && row 'assay eval' 0 'goal 0.010 s'
time_of 2 3 "assay run --subject $build/bench/reference.so" && row 'default tier of four units, plug-in, two cores' 0 'goal 2 s, with the next'
time_of 2 3 "assay run --subject bug:tev-swap-ignored; [ \$? = 1 ]" && row 'default tier of flipper.tev, a planted bug, two cores' 0 ''
time_of 2 1 'assay run' && row 'default tier of every unit, the model, two cores' 0 ''
time_of 2 2 "assay run --subject $build/every_unit.so" && row 'default tier of every unit, plug-in, two cores' 0 'goal 15 s'
time_of 2 2 'assay run --subject exec:every_unit' && row 'default tier of every unit, binary pipe, two cores' 0 'goal 15 s'
time_of 2 1 'assay run --subject exec:json_subject' && row 'default tier of every unit, JSON pipe, two cores' 0 ''

cases=1500000
node="node $source/runner/adapters/npm/6502ts.js"
assay run --jobs 1 --random $cases --subject "exec:tee -a requests.\$\$ | $node" >/dev/null || [ $? = 1 ]
# The longest recording is the worker's.
mv "$(wc -c requests.[0-9]* | sort -n | awk '$2 != "total" { last = $2 } END { print last }')" requests
rm -f requests.[0-9]*
time_of 1 1 "$node < requests" && row 'Node core, reading requests from a file' $cases peer
peer=$seconds
time_of 1 1 "assay run --random $cases --subject 'exec:$node'; [ \$? = 1 ]"
row 'Node core on the pipe, one core for both' $cases 'goal 0.8x (25% more time)' "$peer"
time_of 2 1 "$node < requests" && row 'Node core, reading requests from a file, two cores' $cases peer
peer=$seconds
time_of 2 1 "assay run --jobs 1 --random $cases --subject 'exec:$node'; [ \$? = 1 ]"
row 'one Node process on the pipe, two cores' $cases 'goal 0.8x (25% more time)' "$peer"
time_of 2 1 "assay run --random $cases --subject 'exec:$node'; [ \$? = 1 ]"
row 'two Node processes on the pipe, two cores' $cases '' "$peer"

for cases in 1000000 10000000; do
    time_of 2 1 "GARBAGE=1 assay run mos6502 --subject $build/bench/reference.so --random $cases --out failing; [ \$? = 1 ]"
    row "$cases cases, all failing, with the report" $cases "$(du -sk failing | cut -f1) KB of report; goal 2 s a million"
done
