#!/bin/sh
# planted.sh ASSAY FOLDER [WORD]: runs the default tier, without --strict, on each planted bug of the
# units whose names have the word. Prints a table, and fails if a bug passes or is blamed on another
# rule than the one it breaks.
set -eu
assay=$1 folder=$2 word=${3:-}
mkdir -p "$folder"

for unit in $("$assay" list | awk -v word="$word" '/^[a-z0-9.]+ +(record|processor|device|picture) / && (!word || index($1, word)) { print $1 }'); do
    "$assay" list "$unit" | sed -n '/^Planted/,/^$/s/^  \([^ ]*\) \[\([^],]*\)\(,\)\{0,1\}.*/\1 \2 \3/p' |
        while read -r bug rule doubted; do
            "$assay" run "$unit" --subject "bug:$bug" --jobs 1 --out "$folder/report" >"$folder/log" && status=0 || status=$?
            named=$(sed -n 's/^  *rule \([^ ]*\) (.*/\1/p' "$folder/log" | head -n 1)
            verdict=missed
            if [ "$named" = "$rule" ] && [ "$status" = 1 ]; then
                verdict=failed
            elif [ "$named" = "$rule" ] && [ "$status" = 0 ] && [ -n "$doubted" ]; then
                verdict=disputed
            fi
            echo "$unit $bug $verdict"
        done
done | awk '
    function row(unit) {
        printf "| %s | %d | %d | %s |\n", unit, planted[unit], count[unit, "failed"],
               unit == "all" ? count[unit, "disputed"] + 0 : substr(names[unit], 3)
    }
    !planted[$1]++ { units[++n] = $1 }
    { count[$1, $3]++; count["all", $3]++; planted["all"]++ }
    $3 == "disputed" { names[$1] = names[$1] ", `" $2 "`" }
    $3 == "missed" { missed = missed "missed, or blamed on another rule: " $2 " of " $1 "\n" }
    END {
        print "| Unit | Planted | Failed, with the right rule | Only disputed, with the right rule |"
        print "|---|---|---|---|"
        for (i = 1; i <= n; i++) row(units[i])
        row("all")
        printf "%s", missed
        exit missed != "" || !n
    }'
