#!/bin/sh
# bake_test.sh DIO: a build bakes and packs again when, and only when, what it read has changed.
set -eu
root=$(cd -- "$(dirname -- "$0")/../.." && pwd -P)
dio=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/my game/scenes" "$work/my game/models"
cd "$work/my game"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.24)
project(my_game NONE)
include("$root/cmake/Bake.cmake")
add_custom_target(game ALL)
dio_bake_assets(game \${CMAKE_BINARY_DIR} models/crate.model.json scenes ids.txt)
END
write_kit() {
    echo "{\"version\": 1, \"parts\": {\"crate\": [{\"box\": 1, \"bevel\": $1}]}}" >../kit.parts.json
}
write_kit 0
echo '{"version": 1, "include": ["../../kit.parts.json"], "pieces": [{"part": "crate"}]}' |
    tee models/crate.model.json >scenes/hall.model.json
echo hall >ids.txt

builds() {
    cmake --build out >log 2>&1 || true
    grep -q "$1" log || { echo "expected: $1" && cat log && exit 1; }
}
cmake -S . -B out -G Ninja -DDIO_TOOL="$dio" >/dev/null
builds ' 12 triangles.*hall, from its recipe'
builds 'no work to do'

cp out/models/crate.glb plain.glb
write_kit 0.1
builds ' 44 triangles.*hall, from its recipe'
[ "$(cksum <plain.glb)" != "$(cksum <out/models/crate.glb)" ]

mv plain.glb scenes/hall.glb
builds ' 12 triangles.*hall$'
rm scenes/hall.glb
builds ' 44 triangles.*hall, from its recipe'

echo attic >>ids.txt
builds 'error: no scene for the expected id "attic"'
