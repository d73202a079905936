#!/bin/sh
# unreached.sh CHIP LINES: shows the lines that coverage.sh counted as never run; fails if any are.
# A function that answers no case, and that only suites call, is a tool of theirs: it is named, and
# not counted.
awk -F'[: ]' -v chip="$1" '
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
        lines++
        if ($3) next
        sub(/^ */, "", text)
        print file ":" $2 ": " text
        missed++
    }
    END {
        printf "%-10s %d of %d lines reached%s\n", chip, lines - missed, lines, tools ? "; for suites only:" tools : ""
        exit missed || !lines
    }' "$2"
