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

"$root/tools/web.sh" --prepare
# Installing keeps one core busy at most, so the browser's build goes on beside it.
need_packages test browser blender video &
installing=$!
failed=
"$root/tools/web.sh" || failed=1
wait "$installing"
[ -z "$failed" ]
build test all
ctest --test-dir "$root/build/test" --output-on-failure -j "$(nproc)" "$@" || exit 1
