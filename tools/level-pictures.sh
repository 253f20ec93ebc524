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

folder=$(mktemp -d)
cat >"$folder/own.json" <<'LEVEL'
{
  "ball": { "at": [-0.5, 0, 0.9] },
  "haze": true,
  "terrain": { "size": [16, 16], "color": ["grass", "lime"], "hills": [{ "at": [1.2, -2.5], "radius": 2.5, "height": 0.8 }] },
  "scenery": [{ "kind": "trampoline", "at": [-1.5, 0, -0.6] }, { "kind": "bumper", "at": [1.3, 0, 0.4] }],
  "props": [
    { "kind": "apple", "at": [-0.5, 0, 0.9], "ring": { "count": 14, "radius": 0.45 } },
    { "kind": "present", "at": [0.4, 0, 0.2], "scale": 0.6, "pyramid": { "layers": 4, "step": [0.16, 0.13, 0] } },
    { "kind": "toy-house", "at": [-0.3, 0, -0.8], "row": { "count": 6, "step": [0.35, 0, -0.25] }, "on_ground": true }
  ]
}
LEVEL
picture "$folder/own.json" 0,1,2.6 0,0.1,0 own
rm -r "$folder"
convert -size 16x9 "xc:#d9eee6" -strip remote/web/level-blank.png

build/bin/korokoro-level preview assets/ball.json --kind host --heading 15 --size 512x512 -o remote/web/host.png
convert remote/web/host.png -crop 384x384+64+13 +repage -fuzz 2% -fill none -draw 'matte 0,0 floodfill' -trim -resize 128x128 -strip remote/web/host.png
