# shellcheck shell=sh disable=SC2154
# Dolphin through the probe, on one core. The peer is a first prototype, in Python, which is not
# part of assay: it sends every byte through the emulated USB Gecko, in a loopback-only namespace.
# Its rate is the best that it prints, which leaves out starting Dolphin, compiling shaders and
# judging. Ours has all three. One of its cases is four combiner lanes, or one or two GQR elements.
prototype=${ASSAY_PROTOTYPE:-$source/../shared/spikes/gamecube-probe}
: >prototype.txt
if [ -f "$prototype/run.sh" ] && command -v python3 >/dev/null; then
    first_core=$(taskset -cp $$ | sed 's/.*: \([0-9]*\).*/\1/')
    WORK=$PWD/prototype PIN=$first_core sh "$prototype/run.sh" gqr tev dsp >prototype.txt ||
        echo 'the prototype failed; its rows are skipped' >&2
    rm -rf prototype
fi

# probe_row NAME LINE VALUES OPTIONS. The prototype's rates are on the lines that start with LINE,
# and each of its cases has so many of our VALUES. Known causes need no fresh Dolphin.
probe_row() {
    time_of 1 1 "assay run $4 --known $source/runner/probe/tests/dolphin-known.json >verdicts 2>&1; [ \$? -le 1 ]"
    cases=$(awk 'END { print $2 + $4 + $6 + $8 }' verdicts)
    rate=$(sed -n "s|^$2.* \([0-9][0-9]*\)\( cases\)\{0,1\}/s.*|\1|p" prototype.txt | sort -n | tail -1)
    own=$(awk "BEGIN { printf \"%d\", $cases / $seconds }")
    if [ -z "$rate" ]; then
        row "$1" "$cases" "$own a second; the peer is skipped"
    else
        row "$1" "$cases" "goal 2x; $own against $rate a second, or $(awk "BEGIN { printf \"%.1f\", $own / $rate / $3 }")x in values" \
            "$(awk "BEGIN { print $cases / $rate }")"
    fi
}

time_of 1 5 'rm -f one.json; assay capture gekko.gqr --subject dolphin:jit --count 1 --output one.json'
row 'start Dolphin, and ask one case' 0 ''
probe_row 'gekko.gqr on dolphin:jit' jit 1.5 'gekko.gqr --subject dolphin:jit --random 3000000'
probe_row 'gekko.gqr on dolphin:interpreter' interp 1.5 'gekko.gqr --subject dolphin:interpreter --random 1000000'
probe_row 'flipper.combiner on dolphin:software' Software 4 'flipper.combiner --subject dolphin:software --random 1000000'
probe_row 'flipper.combiner on dolphin:opengl' OGL 4 'flipper.combiner --subject dolphin:opengl --random 1000000'
probe_row 'gcdsp.alu on dolphin:dsp-jit' recompiler=True 1 'gcdsp.alu --subject dolphin:dsp-jit --random 500000'
probe_row 'gcdsp.alu on dolphin:dsp-interpreter' recompiler=False 1 'gcdsp.alu --subject dolphin:dsp-interpreter --random 500000'

# The same link as the prototype's, which is all that a console has.
export ASSAY_DOLPHIN_GECKO=1
probe_row 'a sweep over the USB Gecko: gekko.gqr' jit 1.5 'gekko.gqr --subject dolphin:jit --sweep --set store=0 --set gqr.ld_type=7'
probe_row 'a sweep over the USB Gecko: flipper.combiner' Software 4 \
    'flipper.combiner --subject dolphin:software --sweep --set alpha=0 --set bias=0 --set a=1'
probe_row 'a sweep over the USB Gecko: gcdsp.alu' recompiler=True 1 'gcdsp.alu --subject dolphin:dsp-jit --sweep --set word=0x4000'
unset ASSAY_DOLPHIN_GECKO
