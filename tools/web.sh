#!/bin/sh
# web.sh [TARGET...]: fetches what a browser build needs, and builds into build/web. With --prepare it only fetches.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

sources=$root/build/sources
apt=$sources/apt

private_apt() {
    apt-get -qq -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/none" \
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# fetch_source PACKAGE SOURCE-PACKAGE: the newest version whose source the mirror has. Some lack that of updates.
fetch_source() {
    private_apt source "$2" && return
    for version in $(apt-cache madison "$1" | awk -F'|' 'NR > 1 { print $2 }'); do
        private_apt source "$2=$version" && return
    done
    return 1
}

# need_source NAME [SOURCE-PACKAGE]: unpacks the source of Debian's libNAME-dev, from the archive that the package came from.
# It has apt settings of its own, so the system's stay as they are.
need_source() {
    [ ! -d "$sources/$1" ] || return 0
    command -v apt-get >/dev/null || die "put the source of $1 in $sources/$1"
    say "fetching the source of $1"
    [ -n "$(apt-cache madison "lib$1-dev")" ] || as_root apt-get update -qq >&2
    rm -rf "$apt/work"
    mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" "$apt/none" "$apt/work"
    apt-cache madison "lib$1-dev" |
        awk -F'|' '{ split($3, at, " "); n = split(at[2], suite, "/"); component = suite[n]
                     sub("/" component "$", "", at[2]); print "deb-src", at[1], at[2], component }' |
        sort -u >"$apt/sources.list"
    quietly "$apt/log" private_apt update
    (cd "$apt/work" && quietly "$apt/log" fetch_source "lib$1-dev" "${2:-$1}")
    mv "$apt/work/${2:-$1}"-*/ "$sources/$1"
}

need_packages desktop web
need_npm
need_source bullet
need_source cjson
need_source meshoptimizer
need_source zstd libzstd

build release dio # it bakes and packs the assets

[ "${1-}" != --prepare ] || exit 0

# Debian's Emscripten looks for its JavaScript tools here.
export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
build web "${@:-all}"
