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

# The desktop's build takes the engine as docs/installing.md says to, from a repository of the files as they now are.
fetch_engine() {
    mkdir "$work/engine"
    (cd "$DIORAMA" && cp -R CMakeLists.txt cmake include src "$work/engine")
    git -C "$work/engine" init -q -b main
    git -C "$work/engine" add .
    git -C "$work/engine" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Engine
    blocks cmake docs/installing.md | sed -n '/^include(FetchContent)/,/MakeAvailable/p' >"$work/fetch.cmake"
    sed -i "s|^if(EXISTS|if(NOT EMSCRIPTEN)\n  set(DIORAMA_URL \"file://$work/engine\")\n  include(\"$work/fetch.cmake\")\nelse&|" CMakeLists.txt
}

# Only a full run compiles the engine once more for the browser. A quick one takes the checkout's build of it.
reuse_engine() {
    [ -z "${DIO_FULL-}" ] || return 0
    cmake --install "$DIORAMA/build/test" --prefix "$work/built" >/dev/null
    cmake --install "$DIORAMA/build/web" --prefix "$work/built" >/dev/null
    sed -i "/^set(DIORAMA /a set(DIORAMA \"$work/built\")" CMakeLists.txt
}
blocks sh docs/tutorial.md | sed 's/ && /\n/; /^cd gems$/a fetch_engine; reuse_engine' >"$work/tutorial.sh"
# shellcheck source=/dev/null
. "$work/tutorial.sh"
trap 'kill $!; rm -rf "$work"' EXIT
test -s look.png
test -s build/desktop/_deps/diorama-build/src/play/libdio_play.a
test ! -e build/desktop/_deps/diorama-build/src/map/libdio_map.a # which the game does not link
node "$DIORAMA/tests/tools/tutorial-page.js" "http://127.0.0.1:$PORT/"

# The README's own example, so that it cannot go stale, with a title that needs escaping.
blocks c README.md >readme.c
printf '%s\n' 'dio_game(readme TITLE "My \"own\" </script> game" SOURCES readme.c ASSETS models/hero.glb FLAGS level)' >>CMakeLists.txt
cmake --build build/desktop
(cd build/desktop && ./readme --state state.json && grep -qF '"clip":"jog"' state.json)
cmake --build build/web --target readme
cd build/web/sites/readme
test -s program.wasm
test -s models/hero.glb
test ! -e draco_decoder.wasm
grep -qF '{"title":"My \"own\" \u003c/script> game","flags":["level"]}' index.html
