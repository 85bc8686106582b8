#!/bin/sh
# contact-sheet.sh [FILE.jpg [OPTION...]]: draws every location of the rooms world into docs/rooms.jpg.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

output=${1:-$root/docs/rooms.jpg}
[ $# = 0 ] || shift
need_packages desktop
need_packages pictures
build release rooms
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each has a seed of its own, and an age that suits the place.
seed=0
while read -r id; do
    seed=$((seed + 7))
    case $id in
    school/*) age=11 ;;
    university/*) age=20 ;;
    town/hospital | outdoors/cemetery) age=72 ;;
    *) age=34 ;;
    esac
    "$root/build/release/worlds/rooms/rooms" --location "$id" --seed $seed --age $age --college $((age == 20)) \
        --panel closed --size 956x400 --shot "$work/$seed.png" "$@"
    printf -- '-label %s %s\n' "$id" $seed.png >>"$work/list"
done <"$root/worlds/rooms/locations.txt"

font=$(find /usr/share/fonts -name 'Inter-Medium.otf' | head -n 1)
# shellcheck disable=SC2016 # the inner shell expands them
(cd "$work" && xargs sh -c 'montage -font "$0" -pointsize 15 -fill "#e8e4dc" -background "#1c1f28" "$@" \
    -tile 4x -geometry 478x200+6+5 -quality 72 -sampling-factor 4:2:0 -strip sheet.jpg' "$font" <list)
mv "$work/sheet.jpg" "$output"
