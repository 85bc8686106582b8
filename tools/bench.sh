#!/bin/sh
# ./dio bench [PART...]: every benchmark, or the ones named.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

usage() {
    echo "Usage: ./dio bench [desktop] [web] [map] [physics] [factory] [server] [town] [atlas]"
    echo "  desktop   draw calls, and how time and memory grow with ten times the scene"
    echo "  web       the browser build beside three.js"
    echo "  map       the continent generator, stage by stage"
    echo "  physics   1,000 stacked boxes beside Rapier, both as wasm"
    echo "  factory   the factory's view beside three.js instanced by hand, and its growth"
    echo "  server    the town's server under 30 and 500 bots, over loopback"
    echo "  town      each pass of each preset, and the worst frame while streaming"
    echo "  atlas     streaming the continent: first picture, a jump, and frame times in flight"
    echo "With no names, all of them run. docs/performance.md gives the method."
}

[ $# -gt 0 ] || set -- desktop web map physics factory server town atlas
for part; do
    case $part in
    desktop)
        need_packages desktop
        need_npm
        build release dio
        node "$root/bench/run.js" "$root/build" desktop
        ;;
    web)
        "$root/tools/web.sh"
        need_packages browser
        node "$root/bench/run.js" "$root/build" web
        ;;
    map)
        need_packages desktop
        build release dio_bench_map
        mkdir -p "$root/build/bench"
        "$root/build/release/bin/dio-bench-map" "$root/build/bench"
        ;;
    physics)
        "$root/tools/web.sh" bench-physics
        node "$root/bench/physics.js" "$root/build"
        ;;
    factory)
        "$root/tools/web.sh" bench-factory
        need_packages browser
        build release factory bench-factory
        node "$root/bench/factory.js" "$root/build"
        ;;
    atlas)
        need_packages desktop
        need_npm
        build release dio bench-atlas
        node "$root/bench/atlas.js" "$root/build"
        ;;
    server)
        need_packages desktop
        build release dio_bench_server
        mkdir -p "$root/build/bench"
        cd "$root/build/bench" && "$root/build/release/bin/dio-bench-server"
        ;;
    town)
        need_packages desktop
        build release dio_bench_town
        "$root/build/release/worlds/town/dio-bench-town"
        ;;
    -h | --help)
        usage
        ;;
    *)
        say "unknown benchmark '$part'"
        usage >&2
        exit 2
        ;;
    esac
done
