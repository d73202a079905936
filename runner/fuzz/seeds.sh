# shellcheck shell=sh disable=SC2016
# Makes each target's first inputs in the current folder, with assay itself where it can.

# seed WORDS... < BYTES
seed() { { echo "$*"; cat; } > "$(mktemp -p . seed-XXXXXX)"; }
units() { assay list | awk -v shape="${1:-.}" '$2 ~ shape { print $1 }'; }
first_bug() { assay list "$1" | awk 'listing { print $1; exit } /^Planted bugs/ { listing = 1 }'; }
# bytes SIZE NUMBER... writes them little-endian.
bytes() {
    size=$1
    shift
    for number; do
        for i in $(seq 0 $((size - 1))); do printf '%b' "\\0$(printf %o $((number >> 8 * i & 255)))"; done
    done
}
zeros() { head -c "$1" /dev/zero; }
work=$ASSAY_FUZZ_SCRATCH

arm7_state() { bytes 4 164 "$1" 1 0x4000; zeros 52; bytes 4 "$2"; zeros 60; bytes 4 0x13; zeros 20; bytes 4 0xE5910000 0; }
arm7_case() {
    bytes 4 424
    arm7_state 1 0x108
    arm7_state 2 0x10C
    bytes 4 60 3 2 0 4 0x108 0 0 0 1 4 0x4000 7 0 0
    zeros 32
}

sh4_case() {
    bytes 4 756
    for tag in 1 2; do bytes 4 284 $tag; zeros 224; bytes 4 0x1000; zeros 48; done
    bytes 4 156 3 4
    for step in 0 1 2 3; do bytes 4 $((4 + step)) $((0x1000 + 2 * step)) 0x6102 64 1 0 128 2 0; done
    bytes 4 28 4 9 0x6102 9 9 9
}

seed_other_formats() {
    { bytes 4 0xD33DBAE0 2; arm7_case; arm7_case; } | seed arm7
    { sh4_case; sh4_case; } | seed sh4
    { bytes 2 4; for code in 0x4C00 0x7A00; do bytes 2 $code 0; zeros 124; done; } | seed gcdsp.core
    seed gekko.cpu <<'END'
addo: Resulting XER: 0xA000FF7F
ADD variants
ADD. :: rD 0x00000003 | rA 0x00000001 | rB 0x00000002 | XER: 0x00000000 | CR: 0x40000000
RLWINM :: rD 0x00000002 | rS 0x00000001 | SH 0x00000001 | MB: 0x00000000 | ME: 0x0000001F | XER: 0x00000000 | CR: 0x00000000
ORI :: rD 0x00000003 | rA 0x00000001 | imm 0x00000002 | XER: 0x00000000 | CR: 0x00000000
FMADDS (RTZ) :: frD 0x7FF8000000000000 | frA nan | frC 1.000000e+00 | frB 0.25 | FPSCR: 0xA1011001 | CR: 0x00000000
CRAND
Bit 0 :: crA 0x00000008 | crB 0x00000008 | CR: 0x88800000
END
    awk 'BEGIN { printf "[{\"initial\":{\"blink_hidden\":false},\"ram\":\""
        for (i = 0; i < 10240; i++) printf "41"
        printf "\",\"writes\":[[9,48000,1]],\"frame_cycles\":19968,\"pixels\":["
        for (i = 0; i < 224; i++) printf "%s\"%0240d\"", i ? "," : "", i % 8
        print "]}]" }' | seed oric.ula
    printf 'A title\r\nSTORE;gqr;value;theirs;out_mask;name\r\n1;$4;43800000;FF;0F;"a ""b"""\r\n;;\r\n' |
        seed gekko.gqr hex
}

seed_vectors() {
    for unit in $(units); do
        for n in 1 2 3 4 5 6; do
            assay gen "$unit" --count $((n > 1 ? 1 : 3)) --seed $n --timed --output "$work/a.json"
            seed "$unit" json "$([ $n = 6 ] && echo reports)" < "$work/a.json"
        done
        sed 's/,"final":.*/}/' "$work/a.json" | seed "$unit" inputs
        if assay gen "$unit" --count 1 --length 3 --output "$work/a.json"; then seed "$unit" < "$work/a.json"; fi
    done
    for unit in $(units record); do
        assay gen "$unit" --count 4 --output "$work/a.csv"
        seed "$unit" < "$work/a.csv"
        tr , '\t' < "$work/a.csv" | seed "$unit" inputs
        gzip < "$work/a.csv" | seed "$unit"
    done
    printf '%s\n' '[{"origin":{"grade":"silicon"},"initial":{"store":1,"gqr":4,"value":"0x1"},"final":{"out":0,"out_mask":1},"name":"é😀\n"}]' |
        seed gekko.gqr
    seed_other_formats
}

seed_fifo() {
    assay gen flipper.scene --count 8 --output "$work/logs"
    for log in "$work"/logs/*; do # its commands, without the 18 KiB of registers
        size=$(od -An -j136 -N4 -tu4 "$log")
        {
            bytes 4 0x0D01F1F0 4 1 216 0 2 216 0 0 216 0 2 216 0 2 128 0 1 0 216 0 8
            zeros 40
            bytes 4 216 0 $((size)) 0 0 192 0 1
            zeros 32
            bytes 4 0 0x1000 0 0 200 1
            tail -c +18977 "$log" | head -c $((size))
        } | seed log
    done
    seed log < "$log"
    gzip < "$log" | seed log reports
    # With a texture memory, whose palettes start at 512 KiB.
    { head -c 4 "$log"; bytes 4 4; head -c 76 "$log" | tail -c 68; bytes 4 0 0 0x88000
        { tail -c +89 "$log"; yes; } | head -c 600000; } | gzip | seed log
}

seed_traces() {
    record 300 > "$work/raw"
    record 10100 | tail -c 800 > "$work/irq"
    for raw in "$work/raw" "$work/irq"; do
        for words in signals 'signals cases' 'signals 2a03 reports' signals=data=0-7,rw=8,sync=9,nmi=12 \
            'signals=data=0+1-7,rw=8,sync=9,rdy=!11,irq=12,nmi=14,bytes=2 cases'; do
            seed "$words" < "$raw"
        done
    done
    gzip < "$work/raw" | seed signals
    # An address bus, around a loop of LDA $10, STA $11,X, JMP $0200.
    loop='0200A53 0201101 0010071 0202953 0203111 0011001 0011070 02044C3 0205001 0206021'
    for cycle in $(yes "$loop" | head -n 10); do
        bytes 4 $((0x$cycle >> 12 << 16 | (0x$cycle & 15) << 8 | 0x$cycle >> 4 & 255 | 0x7C00))
    done > "$work/wide"
    seed signals=data=0-7,rw=8,addr=16-31,rdy=10,irq=12,nmi=13,res=14 cases < "$work/wide"
    seed signals=data=0-7,rw=8,sync=9,addr=16-31,rdy=10,irq=12,nmi=13,res=14 cases < "$work/wide"
    od -An -v -tu1 -w4 "$work/wide" | awk '
        function binary(n, bits) { return bits ? binary(int(n / 2), bits - 1) n % 2 : "" }
        BEGIN { print "$timescale 1ns $end $scope module tb $end $var wire 1 c phi2 $end"
            print "$var wire 8 d data [7:0] $end $var wire 16 a addr $end $var wire 1 w R/W $end"
            print "$var wire 1 s sync $end $var wire 1 i /IRQ $end $var wire 1 r rdy $end $var wire 8 o dout $end"
            print "$upscope $end $enddefinitions $end $comment a $end $dumpvars xc 1i 1r bz d r1.5 q $end" }
        { printf "#%d 1c b%s d b%s o b%s a %dw %ds\n#%d 0c\n", 2 * NR, binary($1, 8), binary($1, 8),
            binary($4 * 256 + $3, 16), $2 % 2, $2 % 4 / 2, 2 * NR + 1 }' > "$work/vcd"
    for words in signals 'signals cases' 'signals=clock=tb.phi2,sync=none,data_out=none reports'; do
        seed "$words" < "$work/vcd"
    done
}

# replies UNIT COUNT turns the cases that the target will ask into their replies.
replies() {
    assay gen "$1" --count "$2" --timed --output "$work/a.json" >&2
    awk '/^{/ { sub(/,$/, ""); sub(/"name":"[^"]*",/, ""); print "{\"id\":" ++id "," substr($0, 2) }' "$work/a.json"
}
greeting() { echo "{\"assay\":1,\"name\":\"n\",${3:-}\"units\":{\"$1\":{${2:-}}}}"; }
reply_head() { bytes 4 0x52534100 "$@"; }

seed_pipe() {
    for unit in $(units 'record|processor|picture'); do
        { greeting "$unit" '"level":"bus","pins":true'; replies "$unit" 1; } > "$work/replies"
        seed "$unit" reports < "$work/replies"
        seed "$unit" < "$work/replies"
        { greeting flipper.scene; replies flipper.scene 1; } | seed "$unit"
    done
    for unit in $(units device); do
        { greeting "$unit"; echo '{"id":1,"final":{"reads":[1,2,3]}}'; } | seed "$unit" reports
    done
    { greeting mos6502 '"level":"count","ram":[[0,767],[1024,49151]],"without":["p.d"],"profile":"2a03"'
        printf 'a log\n{"id":1,"unsupported":true}\r\n{"id":2,"aborted":"why"}\n'; } | seed mos6502 more=2
    own='"inputs":{"a":8,"b":{"bits":8,"signed":true,"default":0},"c":"bytes"},"outputs":{"out":64,"i":"image","w":"words"}'
    { greeting own "$own"; echo '{"id":1,"final":{"out":"0x1","i":{"width":1,"height":1,"rgba":"ff0000ff"},"w":[1]}}'; } |
        seed own reports
    { greeting own '"shape":"device","registers":4,"bits":8,"irq":true'; echo '{"id":1,"final":{"reads":[1]}}'; } | seed own
    { greeting own "$own" '"binary":1,'; reply_head 1 6 0; bytes 4 1 0 3 1 1 255 1 7; } | seed own reports
    { greeting gekko.gqr '' '"binary":1,'; reply_head 2 0 1; bytes 4 1 2 0 1; zeros 248; } | seed gekko.gqr more=1
    { greeting via6522 '' '"binary":1,'; reply_head 1 3 0; bytes 4 2 1 2; } | seed via6522 reports
    { greeting mos6502 '"level":"bus"' '"binary":1,'; reply_head 1 10 0; zeros 48; bytes 4 2 1 1 3 1 1 0 0 1 1; } |
        seed mos6502 reports
}

# failing_run UNIT OPTION... runs a planted bug into $work/run.
failing_run() { assay run "$@" --jobs 1 --out "$work/run" >&2 || [ $? = 1 ]; }

seed_known() {
    for unit in $(units); do
        bug=bug:$(first_bug "$unit")
        rm -f "$work/known.json"
        failing_run "$unit" --subject "$bug" --random 40 || continue
        assay accept "$work/run" --known "$work/known.json" --reason why --link here
        seed "$unit" "$bug" < "$work/known.json"
        seed "$unit" "$bug" reports < "$work/known.json"
    done
    echo '{"assay_known":1,"divergences":[{"unit":"mos6502","profile":"default","reason":"r",
        "when":{"in":["ADC","LDA zp"],"inputs":"p.d=1 a.7=1 x=$10 ram=1:2 pins=1:irq:0"},"fields":["a & 0xF","hang"],"following":["p.n"]}]}' |
        seed mos6502 "bug:$(first_bug mos6502)"
}

seed_results() {
    for unit in gekko.gqr gcdsp.addr flipper.combiner mos6502 via6522 flipper.texture; do
        set -- "$unit" --subject "bug:$(first_bug "$unit")" --random 12
        rm -f "$work/known.json"
        failing_run "$unit" --random 12 && cp "$work/run/results.json" "$work/right"
        failing_run "$@" && cp "$work/run/results.json" "$work/wrong"
        assay accept "$work/run" --known "$work/known.json" --reason why
        failing_run "$unit" --random 12 --known "$work/known.json" && cp "$work/run/results.json" "$work/stale"
        failing_run "$@" --known "$work/known.json" && seed report < "$work/run/results.json"
        seed report < "$work/wrong"
        seed accept < "$work/wrong"
        { cat "$work/wrong"; zeros 1; cat "$work/stale"; } | seed accept
        { cat "$work/right"; zeros 1; cat "$work/wrong"; } | seed diff
        { cat "$work/wrong"; zeros 1; cat "$work/right"; } | seed diff different
        for shard in 1 2; do
            failing_run "$@" --shard $shard/2 --known "$work/known.json"
            cat "$work/run/results.json"
            [ $shard = 2 ] || zeros 1
        done | seed merge
        grep -o 'v1\.[-_A-Za-z0-9]*' "$work/wrong" | head -n 1 | tr -d '\n' | seed token
        assay gen "$unit" --count 1 --output "$work/a.json"
        sed -n 2p "$work/a.json" | seed case
    done
}

seed_gdb() {
    for unit in arm7 gekko.cpu sh4; do
        for words in "seed=1" "seed=2 length=2" "seed=3 image" "seed=4 length=3 image"; do
            printf '0 $PacketSize=400;QStartNoAckMode+\n' | seed "$unit" "$words"
            printf '0 -\n9 $E01\n2 ~0*"xx\n1 $T05thread:1;\n' | seed "$unit" "$words"
            printf '12 +$O41#b4$OK#00$OK#9a\n3 $S0b\n4 $\n' | seed "$unit" "$words"
        done
    done
}

seed_probe() {
    for unit in $(units | grep -E '^(gekko|gcdsp|flipper)'); do
        for words in seed=1 'seed=2 length=2 damage=9' 'seed=3 dump' 'seed=4 raw'; do
            { zeros 3; printf '\002'; seq 30; } | seed "$unit" "$words"
        done
    done
    { zeros 4; printf 'assay probe'; zeros 25; } | seed gekko.gqr head damage=20
}
