# shellcheck shell=sh disable=SC2154
# Every unit through every interface, on one core, small and at ten times the size. UNITS=PREFIX
# picks some.
plugin="--subject $build/every_unit.so"

# The most cases, to 50,000 and of 1, 2 or 5 and zeros, that make 10 MB of JSON at most.
small_count() {
    assay gen "$1" --count 100 --output small.json >/dev/null
    wc -c <small.json | awk '{
        for (power = 10000; ; power /= 10) for (digit = 5; digit >= 1; digit = int(digit / 2)) {
            count = digit * power
            if (count == 1 || count * $1 / 100 <= 1e7) { print count; exit }
        }
    }'
}

generated() { # OPTIONS [AFTERWARDS]
    cell "${small}0" "assay run $unit $1 --random $small ${2:-}" "assay run $unit $1 --random ${small}0 ${2:-}"
}

from_files() { # ENDING
    assay gen "$unit" --count "$small" --output "small.$1" >/dev/null
    assay gen "$unit" --count "${small}0" --output "large.$1" >/dev/null
    cell "${small}0" "assay run $unit $plugin --vectors small.$1" "assay run $unit $plugin --vectors large.$1"
    rm "small.$1" "large.$1"
}

echo '| Unit | Cases | Plug-in | Binary pipe | JSON pipe | JSON file | CSV file | A planted bug | All wrong |'
echo '|---|---|---|---|---|---|---|---|---|'
assay list | grep "^${UNITS:-}" >units
while read -r unit shape _ <&3; do
    small=$(small_count "$unit")
    printf '| %s | %s |' "\`$unit\`" "${small}0"
    generated "$plugin"
    generated '--subject exec:every_unit'
    generated '--subject exec:json_subject'
    from_files json
    if [ "$shape" = record ]; then from_files csv; else printf ' |'; fi
    generated "--subject bug:$(first_bug "$unit")" "$may_fail"
    generated "--subject 'exec:json_subject wrong'" "$may_fail"
    echo
done 3<units
