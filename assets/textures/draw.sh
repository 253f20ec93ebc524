#!/bin/sh
# Draws the labels and pictures in this folder. Needs ImageMagick and fonts-quicksand.
set -eu
cd "$(dirname "$0")"
font=$(fc-match --format '%{file}' Quicksand:bold)

# paint NAME SIZE BACKGROUND COMMANDS: in the commands, @red is the palette's red.
paint() {
    colors=$(grep -o '"[a-z]*": "#[0-9a-f]*"' ../palette.json |
        sed "s/\"\(.*\)\": \"\(.*\)\"/s,@\1,'\2',g/")
    commands=$(printf 'fill %s color 0,0 reset %s' "$3" "$4" | sed "$colors")
    convert -size "$2" xc:none -font "$font" -draw "$commands" \
        -strip +dither -colors 48 -depth 8 "PNG32:$1.png"
}

dot() { printf 'ellipse %s,%s %s,%s 0,360 ' "$1" "$2" "$3" "${4:-$3}"; }
word() { printf "font-size %s text-anchor middle text %s,%s '%s' " "$3" "$1" "$2" "$4"; }

paint milk 128x256 @white "fill @blue rectangle 0,0 128,66
    fill @white stroke @white $(word 64 50 46 MILK) stroke none
    fill @azure path 'M 0,212 Q 32,190 64,212 T 128,212 V 256 H 0 Z'
    fill @gold $(dot 42 92 6 13) $(dot 86 92 6 13)
    fill @ink $(dot 20 114 16 9) $(dot 108 114 16 9) $(dot 64 134 39 41)
    fill @white $(dot 64 134 35 37) fill @ink $(dot 82 119 16 18) $(dot 48 126 5)
    fill @white $(dot 80 126 5) fill @pink $(dot 64 164 38 24)
    fill @crimson $(dot 50 162 5 7) $(dot 78 162 5 7)"
paint juice 128x256 @yellow "fill @forest rectangle 0,0 128,66
    fill @white stroke @white $(word 64 48 40 JUICE) stroke none
    fill @orange path 'M 0,222 Q 32,200 64,222 T 128,222 V 256 H 0 Z' $(dot 64 146 52)
    fill @white $(dot 64 146 44) fill @orange $(dot 64 146 39)
    fill @green path 'M 64,96 Q 76,66 112,76 Q 98,104 64,96 Z'
    stroke @white stroke-width 4 line 22,146 106,146 line 43,110 85,182 line 85,110 43,182"
paint cereal 128x176 none "fill @white stroke @white $(word 64 42 38 OATS) stroke none
    fill @yellow $(dot 64 104 48) fill @walnut $(dot 36 110 13) $(dot 58 100 13) $(dot 80 104 13)
    $(dot 96 112 11) fill @white path 'M 14,114 H 114 Q 110,164 64,164 Q 18,164 14,114 Z'
    fill @azure rectangle 20,124 108,132"
paint matchbox 96x64 @yellow "fill @red rectangle 6,6 89,57 fill @yellow $(dot 48 32 22)
    fill @red path 'M 48,13 Q 70,40 48,49 Q 28,42 41,27 L 45,32 Z' fill @white $(dot 48 41 4 6)"
paint screen 96x80 @sky "fill @yellow $(dot 78 16 9) fill @green rectangle 0,62 96,80
    rectangle 60,46 96,80 fill @walnut rectangle 0,70 96,80 fill @white rectangle 10,12 36,20
    fill @purple rectangle 20,38 40,56 fill @white rectangle 26,42 29,47 rectangle 34,42 37,47"
paint pop 192x96 none "fill @white path 'M 0,62 Q 48,42 96,62 T 192,62 V 74 Q 144,94 96,74 T 0,74 Z'
    stroke @white $(word 96 42 34 POP) stroke none $(dot 20 24 8) $(dot 40 36 5) $(dot 166 28 7)"
paint domino 48x96 none "fill @white rectangle 6,46 41,49 $(dot 13 12 5) $(dot 24 23 5)
    $(dot 35 34 5) $(dot 13 62 5) $(dot 35 62 5) $(dot 13 84 5) $(dot 35 84 5)"
paint card 64x96 @white "fill @red $(word 10 18 18 A)
    path 'M 32,72 C -4,44 20,24 32,42 C 44,24 68,44 32,72 Z'"
for letter in A B C; do
    paint "letter-$letter" 64x64 none "fill @white roundrectangle 7,7 56,56 7,7
        fill @navy stroke @navy stroke-width 2 $(word 32 47 42 "$letter")"
done
paint clock 128x128 @white "fill @red $(dot 64 14 6) $(dot 114 64 6) $(dot 64 114 6) $(dot 14 64 6)
    stroke @ink stroke-width 7 line 42,48 64,64 line 64,64 94,36 fill @ink $(dot 64 64 4)"
