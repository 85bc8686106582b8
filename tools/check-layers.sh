#!/bin/sh
# check-layers.sh [CHECKOUT]: fails if any file includes something that its layer may not.
set -eu
cd -- "${1:-$(dirname -- "$0")/..}"

# A module, then the modules that it may include. docs/architecture.md explains the cut.
layers='
base:
platform: base
store: base platform
asset: base platform
audio: base platform asset
sim: base
net: base platform sim store
figure: base asset
scene: base asset
render: base asset scene
nature: base platform asset sim scene render
ui: base platform asset scene render
app: base platform store asset scene render ui audio
play: base platform asset sim scene render audio ui app
editor: base platform asset sim scene render audio ui app play
map: base platform asset scene render ui app
'

# shellcheck disable=SC2016 # the quoted text is awk
find src cli worlds examples -type f \( -name '*.[ch]' -o -name '*.cpp' \) 2>/dev/null | sort |
    LAYERS=$layers xargs awk '
    function refuse(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }
    BEGIN {
        count = split(ENVIRON["LAYERS"], rows, "\n")
        for (i = 1; i <= count; i++)
            if (split(rows[i], row, ":") == 2)
                allowed[row[1]] = " " row[1] row[2] " "
    }
    FNR == 1 {
        split(FILENAME, path, "/")
        module = path[1] == "src" ? path[2] : ""
        if (module != "" && !(module in allowed))
            refuse("module " module " is not in the layer table")
    }
    /^[ \t]*#[ \t]*include/ {
        header = $0
        sub(/^[^<"]*[<"]/, "", header)
        sub(/[>"].*/, "", header)
        split(header, part, "[/.]")
        internal = part[1] in allowed && header ~ /\//
        used = part[1] == "diorama" ? part[2] : internal ? part[1] : ""
        if (header ~ /\.\.\//)
            refuse("includes by a path that climbs: " header)
        else if (module == "" && internal)
            refuse("only the public API is for programs, not " header)
        else if (module != "" && (used in allowed || used == "diorama") && !index(allowed[module], " " used " "))
            refuse(module " may not include " header)
        else if (header ~ /^GLES/ && FILENAME !~ /^src\/render\/gpu\//)
            refuse("only src/render/gpu calls GL")
    }
    END { exit failed }'
