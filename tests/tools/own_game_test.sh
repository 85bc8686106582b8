#!/bin/sh
# A project outside the checkout builds for the desktop and the browser from one source, as docs/web.md says.
set -eu
root=$(cd -- "$(dirname -- "$0")/../.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/my game/models"
cd "$work/my game"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.24)
project(my_game C CXX)
add_subdirectory("$root" diorama)
dio_game(my_game TITLE "My \\"own\\" </script> game" SOURCES main.c ASSETS models/hero.gltf FLAGS level)
END
# The README's own example, so that it cannot go stale.
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/```/!p}' "$root/README.md" | sed 's|"Fox.glb"), .clip = "Run"|"models/hero.gltf")|' >main.c
echo '{"asset": {"version": "2.0"}, "nodes": [{"name": "Head", "translation": [0, 2, 0]}]}' >models/hero.gltf

# Without optimisation, the engine builds several times faster.
cmake -S . -B desktop -G Ninja -DCMAKE_BUILD_TYPE=None >/dev/null
cmake --build desktop >log || { cat log && exit 1; }
(cd desktop && ./my_game --state state.json && grep -qF '/Head","position":[0,2,0]' state.json)

export NODE_PATH=/usr/share/nodejs
emcmake cmake -S . -B web -G Ninja -DCMAKE_BUILD_TYPE=None >/dev/null
cmake --build web >log || { cat log && exit 1; }
cd web/sites/my_game
test -s program.wasm
test -s models/hero.gltf
test ! -e draco_decoder.wasm
grep -qF '{"title":"My \"own\" \u003c/script> game","flags":["level"]}' index.html
