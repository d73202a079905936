# shellcheck shell=sh disable=SC2154
# The five classic checks of `assay determinism`, beside runner/machine/tests/usual_method.c.
toy=$build/tests/toy_core.so
nestopia=$(ls /usr/lib/*/libretro/nestopia_libretro.so)
rom=/usr/share/nes/efp.nes
classic='assay determinism --checks classic'

time_of 2 2 "usual_method $toy 120 - toy_megabytes=26" && row '26 MB state, 120 frames, the usual method' 0 peer
peer=$seconds
time_of 2 2 "$classic $toy --frames 120 --option toy_megabytes=26"
row '26 MB state, 120 frames' 0 'goal 2x' "$peer"

time_of 2 2 "usual_method $nestopia 3000 $rom" && row 'Nestopia, 3,000 frames, the usual method' 0 peer
peer=$seconds
time_of 2 2 "$classic $nestopia $rom --frames 3000 --buttons A,B,Start,Select,Up,Down,Left,Right"
row 'Nestopia, 3,000 frames, no turbo: all pass' 0 'goal 1.54x' "$peer"
time_of 2 2 "$classic $nestopia $rom --frames 3000; [ \$? = 1 ]"
row 'Nestopia, 3,000 frames, two failures traced to buttons' 0 '' "$peer"

for frames in 2000 20000; do
    time_of 2 1 "$classic $toy --frames $frames --option toy_video=direct"
    row "small core, $frames frames" 0 'memory grows only by the hashes'
done
