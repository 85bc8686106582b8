#!/bin/sh
# installed_test.sh BUILD: an installed Diorama works wherever it is put, as docs/installing.md says. A plain run installs
# BUILD and the browser's build. A full run makes the packages, and tests what the tarball holds.
set -eu
root=$(cd -- "$(dirname -- "$0")/../.." && pwd -P)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
cd "$work"
prefix="$work/moved here"
unset DIO_SITES
export XDG_CACHE_HOME="$work/cache" XDG_CONFIG_HOME="$work/config" XDG_DATA_HOME="$work/data"
export MESA_SHADER_CACHE_DIR="${MESA_SHADER_CACHE_DIR:-$HOME/.cache}"

fail() {
    echo "$*" >&2
    exit 1
}

install_builds() {
    cmake --install "$1" --prefix first >/dev/null
    cmake --install "$root/build/web" --prefix first >/dev/null
    mv first "$prefix"
}

unpack_packages() {
    "$root/dio" package >packages
    deb=$(grep '\.deb$' packages)
    tar xf "$(grep '\.tar\.gz$' packages)"
    mv diorama-* "$prefix"
    dpkg-deb -x "$deb" deb
    diff -r --no-dereference deb/usr "$prefix"
    dpkg-deb -f "$deb" Depends | grep -q 'libsdl2-2.0-0 (>= ' || fail "the .deb does not depend on what it links"
    dpkg-deb -f "$deb" Depends | grep -q libgl1-mesa-dri || fail "the .deb does not depend on a GL driver"
    mkdir page
    (cd page && echo {} >package.json && npm install --offline --no-audit "$(grep '\.tgz$' ../packages)" &&
        diff -r node_modules/diorama-engine "$root/build/web/package")
}

nothing_names_the_checkout() {
    ! grep -rIlF -e "$root/" -e "$work/first" "$prefix" || fail "those files cannot be moved"
}

verbs_work() {
    dio new game >commands
    ! grep -F "$root/" commands game/CMakeLists.txt || fail "dio new names the checkout"
    dio view game/models/hero.glb --size 64x64 --shot hero.png
    test -s hero.png
    dio map generate --preset province-slice -o run
    for world in courtyard factory rooms town; do
        dio run $world --frames 1 --state $world.json 2>log || fail "$world: $(cat log)"
        ! grep -E '^(warning|error)' log || fail "$world lacks something"
        grep -q '"position"' $world.json
    done
    dio run atlas run --size 64x64 --frames 1
    dio web game/models/hero.glb -o viewer | grep -q program.wasm
    dio web game/scenes3d/manifest.json -o player | grep -q program.wasm
    dio web rooms -o rooms | grep -q scenes.pack
}

server_serves_the_town() {
    mkfifo address
    dio server --port 0 >address &
    server=$!
    exec 3<address
    read -r url <&3
    node -e 'fetch(process.argv[1]).then((r) => r.text()).then(console.log)' "http${url#*http}" | grep -q 'The Town'
    kill "$server"
    wait "$server"
    server=
}

# The README's program, built with the commands of docs/installing.md.
library_is_found() {
    mkdir mine
    cd mine
    # shellcheck disable=SC2016 # those are Markdown's fences
    sed -n '/^```c$/,/^```$/{/```/!p}' "$root/README.md" | sed 's|models/|../game/&|' >main.c
    sed -n '/^cmake_minimum_required/,/^dio_game/p' "$root/docs/installing.md" >CMakeLists.txt
    cmake -S . -B . -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build .
    ./my_game --state cmake.json
    rm my_game
    ln -s "$prefix" plain # a shell would split pkg-config's answer at the space
    PKG_CONFIG_PATH=$PWD/plain/lib/pkgconfig sh -ec "$(grep '^cc ' "$root/docs/installing.md")"
    ./my_game --state pkg-config.json
    grep -qF '"clip":"jog"' cmake.json
    cmp cmake.json pkg-config.json
    cd ..
}

new_game_builds() {
    cmake -S game -B game/desktop -G Ninja >/dev/null
    cmake --build game/desktop
    export NODE_PATH=/usr/share/nodejs
    emcmake cmake -S game -B game/web -G Ninja >/dev/null
    cmake --build game/web
    test -s game/web/sites/game/mixer.wasm
    test -s game/web/sites/game/Inter-Medium.otf
    if [ -n "${DIO_FULL-}" ]; then
        ctest --test-dir game/desktop --output-on-failure
        dio serve game/web/sites/game --port 0 >address &
        server=$!
        read -r url <address
        node "$root/tests/tools/tutorial-page.js" "http${url#*http}"
    fi
}

# Weak names are the C++ templates that Bullet and Draco put in their headers.
strong_names() {
    "$@" -g --defined-only | awk 'NF == 3 && $2 !~ /[WVu]/ { print $3 }' | sort -u
}

# Those with two underscores are the compiler's own.
only_our_names_are_exported() {
    strong_names nm "$prefix"/lib/diorama/desktop/*.a >symbols
    strong_names emnm "$prefix"/lib/diorama/wasm/libdio_*.a >wasm-symbols
    for list in symbols wasm-symbols; do
        grep -qx dio_run $list
        ! grep -Ev '^(dio_|DIO_|__)' $list || fail "those names could clash with a program's"
    done
}

# Each header stands alone, in either language. All go together, and C++ links every function that they declare.
headers_are_also_cpp() {
    warnings='-Wall -Wextra -Werror'
    ls mine/plain/include/diorama/*.h >headers
    # shellcheck disable=SC2086 # a list of flags
    xargs cc -std=c11 -Wpedantic $warnings -Imine/plain/include -fsyntax-only -x c <headers
    # shellcheck disable=SC2086
    xargs c++ -std=c++17 $warnings -Imine/plain/include -fsyntax-only -x c++ <headers
    sed 's/.*/#include "&"/' headers >all.cpp
    cc -E -Imine/plain/include -x c all.cpp | grep -oE '\bdio_\w+\(' | tr -d '(' | sort -u | comm -12 - symbols >functions
    grep -qx dio_run functions
    { echo 'void *functions[] = {' && sed 's/.*/(void *)&,/' functions && echo '}; int main() {}'; } >>all.cpp
    # shellcheck disable=SC2046,SC2086
    c++ -std=c++17 $warnings all.cpp -o all $(PKG_CONFIG_PATH=mine/plain/lib/pkgconfig pkg-config --cflags --libs diorama)
}

if [ -n "${DIO_FULL-}" ]; then unpack_packages; else install_builds "$1"; fi
PATH="$prefix/bin:$PATH"
for check in nothing_names_the_checkout verbs_work server_serves_the_town library_is_found new_game_builds \
    only_our_names_are_exported headers_are_also_cpp; do
    echo "$check"
    $check
done
