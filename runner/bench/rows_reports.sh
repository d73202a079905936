# shellcheck shell=sh disable=SC2154,SC2016
# Whole runs that end in a large report, and diff and merge on them, small and at ten times the size.

reported() { # NAME CASES OPTIONS
    for size in "$2" "${2}0"; do
        sh -c "assay run $3 --random $size --seed 1 --shard 1/2 --out first-$size >/dev/null $may_fail"
        sh -c "assay run $3 --random $size --seed 1 --shard 2/2 --out second-$size >/dev/null $may_fail"
        assay run "${3%% *}" --random "$size" --seed 1 --out "right-$size" >/dev/null
    done
    printf '| %s | %s |' "$1" "${2}0"
    cell 0 "assay run $3 --random $2 --out wrong-$2 $may_fail" "assay run $3 --random ${2}0 --out wrong-${2}0 $may_fail"
    cell 0 "assay diff right-$2 wrong-$2 $may_fail" "assay diff right-${2}0 wrong-${2}0 $may_fail"
    cell 0 "assay merge first-$2 second-$2 $may_fail" "assay merge first-${2}0 second-${2}0 $may_fail"
    echo " $(du -sk "wrong-$2" | cut -f1), $(du -sk "wrong-${2}0" | cut -f1) |"
    rm -r first-* second-* right-* wrong-*
}

echo '| Report | Cases | `run` | `diff` | `merge` | KB written |'
echo '|---|---|---|---|---|---|'
reported 'One cause, `mos6502`' 50000 "mos6502 --subject bug:$(first_bug mos6502)"
reported 'Many causes, `mos6502`' 20000 "mos6502 --subject 'exec:json_subject wrong'"
reported 'Many causes, `gekko.cpu`' 5000 "gekko.cpu --subject 'exec:json_subject wrong'"
reported 'Pictures, `flipper.tev`' 500 "flipper.tev --subject 'exec:json_subject wrong'"
reported 'Large pictures, `oric.ula`' 20 "oric.ula --subject 'exec:json_subject wrong'"
