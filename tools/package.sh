#!/bin/sh
# ./dio package: the .deb, the tarball and the npm package, in dist/.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

usage() {
    echo "Usage: ./dio package"
    echo "Writes a .deb, a tarball and the npm package into dist/, and lists them. docs/installing.md describes them."
}

case ${1-} in
"") ;;
-h | --help) usage && exit 0 ;;
*) usage >&2 && exit 2 ;;
esac

need_packages package
"$root/tools/web.sh"
build release all

generators='DEB;TGZ'
if ! command -v dpkg-shlibdeps >/dev/null; then
    say "there is no dpkg-shlibdeps here, so there will be no .deb"
    generators=TGZ
fi
work=$(mktemp -d "$root/build/package.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
umask 022
quietly log cpack --config "$root/build/release/CPackConfig.cmake" -G "$generators"
quietly log npm pack "$root/build/web/package"
mkdir -p "$root/dist"
for file in diorama*; do
    mv "$file" "$root/dist/"
    echo "$root/dist/$file"
done
