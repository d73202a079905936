# shellcheck shell=sh disable=SC2154
# The fill rate of flipper.scene on one core, and the Flipper's default tier with its pictures.
fill_row() { # STAGES TEXTURED QUADS GOAL
    time_of 1 3 "fill $1 $2 $3"
    row "640 x 528 quads, TEV stages: $1$([ "$2" = 0 ] || echo ', each bilinear')" $((640 * 528 * $3)) "goal $4 M/s"
}
fill_row 1 0 200 40
fill_row 4 0 100 17
fill_row 16 0 30 5.2
fill_row 1 1 100 32
fill_row 4 1 30 10
fill_row 16 1 10 2.9

time_of 1 2 'assay run flipper' && row 'assay run flipper, with PNGs, one core' 0 'goal 10 s'
