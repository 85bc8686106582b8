#!/bin/sh
# Runs the commands of docs/tutorial.md outside the checkout, and plays the page that they host.
set -eu
DIORAMA=$(cd -- "$(dirname -- "$0")/../.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/my games"
cd "$work/my games"

blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/\`\`\`/!p}" "$DIORAMA/$2"
}

# Without optimisation, the engine builds several times faster.
[ -n "${DIO_FULL-}" ] || export CMAKE_BUILD_TYPE=None
# shellcheck disable=SC2016 # this is JavaScript
PORT=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
blocks sh docs/tutorial.md | sed 's/ && /\n/' >"$work/tutorial.sh"
# shellcheck source=/dev/null
. "$work/tutorial.sh"
trap 'kill $!; rm -rf "$work"' EXIT
test -s look.png
node "$DIORAMA/tests/tools/tutorial-page.js" "http://127.0.0.1:$PORT/"

# The README's own example, so that it cannot go stale, with a title that needs escaping.
blocks c README.md | sed 's|"Fox.glb"), .clip = "Run"|"models/hero.glb"), .clip = "jog"|' >readme.c
printf '%s\n' 'dio_game(readme TITLE "My \"own\" </script> game" SOURCES readme.c ASSETS models/hero.glb FLAGS level)' >>CMakeLists.txt
blocks c docs/outdoors.md | sed '/^dio_jet /,$d' >hills.c
echo 'dio_game(hills SOURCES hills.c LIBRARIES diorama::nature)' >>CMakeLists.txt
cmake --build build/desktop
build/desktop/hills --frames 3
(cd build/desktop && ./readme --state state.json && grep -qF '"clip":"jog"' state.json)
cmake --build build/web --target readme
cd build/web/sites/readme
test -s program.wasm
test -s models/hero.glb
test ! -e draco_decoder.wasm
grep -qF '{"title":"My \"own\" \u003c/script> game","flags":["level"]}' index.html
