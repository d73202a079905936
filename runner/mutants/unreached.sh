#!/bin/sh
# unreached.sh CHIP LINES: shows the lines that coverage.sh counted as never run; fails if any are.
# A function that answers no case, and that only suites call, is a tool of theirs: it is named, and
# not counted. Nor is a line that survivors/CHIP.txt lists as "declines FILE: TEXT".
awk -F'[: ]' -v chip="$1" -v readings="$(dirname "$0")/survivors/$1.txt" '
    BEGIN { while ((getline text <readings) > 0) listed[text] }
    function is_called(name, folders) {
        return !system("grep -rqE \"^ .*[^a-z0-9_]" name "[(]\" " folders)
    }
    $1 != file { file = $1; at = 0 }
    {
        while (at < $2 && (getline text <file) > 0) at++
        if (text ~ /^[a-z].*[(]/) {
            name = text
            sub(/[(].*/, "", name)
            sub(/.*[ *]/, "", name)
            is_tool = !$3 && !is_called(name, "models") && is_called(name, "suites")
            if (is_tool) tools = tools " " name
        }
        if (is_tool) next
        sub(/^ */, "", text)
        if ($3) {
            reached++
        } else if (("declines " file ": " text) in listed) {
            declining++
        } else {
            print file ":" $2 ": " text
            missed++
        }
    }
    END {
        printf "%-10s %d of %d lines reached", chip, reached, reached + missed + declining
        if (declining) printf "; %d only decline a case", declining
        print tools ? "; for suites only:" tools : ""
        exit missed || !reached
    }' "$2"
