#!/bin/sh
# fuzz.sh SECONDS [TARGET...]: runs libFuzzer on each target, or on all. docs/testing.md has the rest.
set -eu

root=$(cd -- "$(dirname -- "$0")/.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

case ${1-} in
"" | *[!0-9]*)
    echo "Usage: tools/fuzz.sh SECONDS [TARGET...]" >&2
    echo "Targets: $(xargs <"$root/tests/fuzz/targets.txt")" >&2
    exit 2
    ;;
esac
seconds=$1
shift
# shellcheck disable=SC2046 # a list of names
[ $# -gt 0 ] || set -- $(cat "$root/tests/fuzz/targets.txt")

need_packages desktop
need_packages test
need_packages fuzz
build fuzz fuzzer
cd "$root/build/fuzz"
export ASAN_OPTIONS=handle_abort=1:intercept_tls_get_addr=0 UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS="suppressions=$root/tests/support/leaks.supp:print_suppressions=0"
for target; do
    grep -qxF -- "$target" "$root/tests/fuzz/targets.txt" || die "there is no target $target"
    mkdir -p "corpus/$target" findings
    quietly "$target.log" bin/fuzzer --target="$target" --seeds="corpus/$target"
    # libpng prints about every damaged picture, so only libFuzzer and the sanitizers keep stderr.
    quietly "$target.log" bin/fuzzer --target="$target" -max_total_time="$seconds" -timeout=60 -malloc_limit_mb=512 \
        -close_fd_mask=2 -artifact_prefix="$PWD/findings/$target-" "corpus/$target"
    echo "$target: $(grep '^Done' "$target.log")"
done
