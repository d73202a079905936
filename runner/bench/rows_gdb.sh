# shellcheck shell=sh disable=SC2154
# qemu-user through its GDB stub, which shares one core with whatever drives it.

# generated NAME OPTIONS counts only the cases that the stub ran.
generated() {
    time_of 1 1 "assay run $2 >gdb-verdicts; [ \$? -lt 2 ]"
    ran=$(awk 'END { print $2 + $4 + $8 }' gdb-verdicts)
    row "GDB, $1" "$ran" "$(awk "BEGIN { printf \"%d\", $ran / $seconds }") a second, with shrinking"
}

# stub UNIT PROGRAM CPU
stub() {
    cases=20000 command="$2 -cpu $3 -g {socket} {image}"
    subject="--subject 'gdb:$1:$command'"
    gdb_peer print "$1" $cases >gdb-adds.json
    time_of 1 3 "gdb_peer run $1 $cases '$command'"
    row "GDB, $2: a plain set, step and read loop" $cases "peer, $(awk "BEGIN { printf \"%d\", $cases / $seconds }") a second"
    peer=$seconds
    time_of 1 3 "assay run $subject --vectors gdb-adds.json"
    row "GDB, $2: the same cases" $cases 'goal 2x' "$peer"
    generated "$2: generated cases" "$subject --random 60000"
}
stub gekko.cpu qemu-ppc 750cl
stub sh4 qemu-sh4 sh7750r
stub arm7 qemu-arm ti925t
generated 'qemu-arm: programs of 12' "$subject --random 6000 --length 12"
