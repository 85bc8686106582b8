#!/bin/sh
# ./dio test [--full] [CTEST OPTION...]: every test under the sanitizers, and every linter.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

case ${1-} in
--full)
    export DIO_FULL=1
    shift
    ;;
-h | --help)
    echo "Usage: ./dio test [--full] [CTEST OPTION...]"
    echo "  --full    use the long counts"
    echo "  -R NAME   run only the tests whose names match"
    echo "Set DIO_CORPUS to a folder of glTF samples to test against them too (docs/testing.md)."
    exit 0
    ;;
esac

need_packages desktop
need_packages test
need_packages browser
need_packages blender
need_packages video
"$root/tools/web.sh"
build test all
ctest --test-dir "$root/build/test" --output-on-failure -j "$(nproc)" "$@" || exit 1
