# shellcheck shell=sh disable=SC2154
# qemu-user through its GDB stub, which shares one core with whatever drives it.
cases=20000
arm="--subject 'gdb:arm7:qemu-arm -cpu ti925t -g {socket} {image}'"
gdb_peer print $cases >gdb-adds.json
time_of 1 3 "gdb_peer run $cases" && row 'GDB, qemu-arm: a plain set, step and read loop' $cases peer
peer=$seconds
time_of 1 3 "assay run $arm --vectors gdb-adds.json"
row 'GDB, qemu-arm: the same cases' $cases 'goal 2x' "$peer"

# generated NAME OPTIONS counts only the cases that the stub ran.
generated() {
    time_of 1 1 "assay run $2 >gdb-verdicts; [ \$? -lt 2 ]"
    ran=$(awk 'END { print $2 + $4 + $8 }' gdb-verdicts)
    row "GDB, $1" "$ran" "$(awk "BEGIN { printf \"%d\", $ran / $seconds }") a second, with shrinking"
}
generated 'qemu-arm: generated cases' "$arm --random 60000"
generated 'qemu-arm: programs of 12' "$arm --random 6000 --length 12"
generated 'qemu-ppc: generated cases' "--subject 'gdb:gekko.cpu:qemu-ppc -cpu 750cl -g {socket} {image}' --random 10000"
generated 'qemu-sh4: generated cases' "--subject 'gdb:sh4:qemu-sh4 -cpu sh7750r -g {socket} {image}' --random 10000"
