#!/bin/sh
# Makes the menu's picture of each level again, and the host's. Needs a build, and ImageMagick.
set -eu
cd "$(dirname "$0")/.."

# picture LEVEL FROM TOWARD [NAME]
picture() {
    build/bin/korokoro-level preview "$1" --from "$2" --toward "$3" -o "remote/web/level-${4:-$1}.png"
    mogrify -resize 384x216 -dither None -colors 128 -strip "remote/web/level-${4:-$1}.png"
}

picture desk 0.25,0.24,1 -0.02,0,0.3
picture room -1,0.65,3.4 -1.6,0.15,1.2
picture garden 1.5,2,5.5 -3.5,0,-3
picture town 26,24,50 0,8,-25
picture shrine 2.5,3.6,-15.5 -1.5,0,-27
picture world 1500,620,1900 -100,0,-500
picture grand-lantern 9,4,16 0,5,0 journey

build/bin/korokoro-level preview assets/ball.json --kind host --heading 15 --size 512x512 -o remote/web/host.png
convert remote/web/host.png -crop 384x384+64+13 +repage -fuzz 2% -fill none -draw 'matte 0,0 floodfill' -trim -resize 128x128 -strip remote/web/host.png
