#!/bin/sh
# The tests of all that uses threads, under ThreadSanitizer. That takes a build of its own, so only a full run has it.
set -eu
[ -n "${DIO_FULL-}" ] || exit 77
unset DIO_FULL # the usual counts are enough

root=$(cd -- "$(dirname -- "$0")/../.." && pwd -P)
# shellcheck source=tools/build.sh
. "$root/tools/build.sh"

# Workers; loads of models, pictures, levels and sounds; the audio callback; vaults; and maps, made and streamed.
tests='base.containers asset.gltf_untidy asset.pack asset.registry asset.store asset.svg play.level audio.cues audio.mixing
net.durability net.realm map.output map.view.interaction map.view.refusal'

# shellcheck disable=SC2086 # a list of names
build threads $tests
export TSAN_OPTIONS="halt_on_error=1:suppressions=$root/tests/support/races.supp"
# GCC 12's runtime cannot start where addresses are as random as recent kernels make them.
setarch -R ctest --test-dir "$root/build/threads" --output-on-failure -R "^($(echo "$tests" | xargs | tr ' ' '|'))\$"
