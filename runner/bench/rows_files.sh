# shellcheck shell=sh disable=SC2154
# 6502 cases from JSON, plain and gzipped, and generated ones.
cases=2560000
[ -e one.json ] || assay gen mos6502 --count $cases --output one.json >/dev/null
if [ ! -e many.done ]; then
    mkdir -p many gzipped
    seq 256 | xargs -P 2 -I N sh -c 'assay gen mos6502 --count 10000 --seed N --output many/N.json &&
        gzip -c many/N.json > gzipped/N.json.gz' >/dev/null
    touch many.done
fi
run="assay run mos6502 --subject $build/bench/reference.so"

time_of 1 3 'simdjson_peer one.json' && row 'simdjson harness, one file' $cases peer
peer=$seconds
time_of 1 3 "$run --vectors one.json" && row 'JSON, one file, one core' $cases 'goal 1x, then 2x' "$peer"
time_of 2 3 "$run --vectors one.json" && row 'JSON, one file, two cores' $cases 'goal 2x' "$peer"

time_of 1 3 'simdjson_peer many/*' && row 'simdjson harness, 256 files' $cases peer
peer=$seconds
time_of 1 3 "$run --vectors many" && row 'JSON, 256 files, one core' $cases 'goal 1x, then 2x' "$peer"
time_of 2 3 "$run --vectors many" && row 'JSON, 256 files, two cores' $cases 'goal 2x' "$peer"
time_of 1 3 "$run --random $cases" && row 'generated, plug-in, one core' $cases 'goal 3x' "$peer"
plugin=$seconds
time_of 1 3 "assay run mos6502 --subject exec:reference --random $cases"
row 'generated, ASSAY_MAIN program, one core' $cases 'goal 0.5x the plug-in' "$plugin"
time_of 1 1 "$run --random ${cases}0" && row 'generated, ten times as many' ${cases}0 ''

time_of 1 3 'inflate_peer gzipped/*' && row "zlib's inflate alone" $cases peer
peer=$seconds
time_of 1 3 "$run --vectors gzipped" && row 'gzipped JSON, one core' $cases 'goal 0.56x (1.8x its time)' "$peer"
time_of 2 3 "$run --vectors gzipped" && row 'gzipped JSON, two cores' $cases '' "$peer"
