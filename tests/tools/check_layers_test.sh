#!/bin/sh
# The layer check passes what the table allows, and names each kind of include that it does not.
set -eu

check=$(cd -- "$(dirname -- "$0")/../../tools" && pwd)/check-layers.sh
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# try FILE LINE: checks a tree that holds just that.
try() {
    rm -rf "${tree:?}"/*
    mkdir -p "$tree/$(dirname "$1")"
    printf '%s\n' "$2" >"$tree/$1"
    "$check" "$tree"
}

# refused FILE LINE CAUSE
refused() {
    if said=$(try "$1" "$2") || [ "$said" != "$1:1: $3" ]; then
        echo "$1 with '$2' should be refused with '$3', but the check said: $said" >&2
        exit 1
    fi
}

try src/render/a.c '#include "scene/scene.h"'
try src/render/gpu/a.c '#include <GLES3/gl3.h>'
try cli/a.c '#include <diorama/diorama.h>'

refused src/scene/a.c '#include "render/frame.h"' 'scene may not include render/frame.h'
refused src/scene/a.h '  #  include <diorama/app.h>' 'scene may not include diorama/app.h'
refused src/base/a.c '#include <diorama/diorama.h>' 'base may not include diorama/diorama.h'
refused src/base/a.c '#include "../app/app.h"' 'includes by a path that climbs: ../app/app.h'
refused src/render/a.c '#include <GLES3/gl3.h>' 'only src/render/gpu calls GL'
refused cli/a.c '#include "base/json.h"' 'only the public API is for programs, not base/json.h'
refused src/unlisted/a.c '' 'module unlisted is not in the layer table'
