#!/bin/sh
# lint.sh format|tidy|tidy_web|shell|eslint|types|python|docs [BUILD FOLDER]: runs one linter over the whole checkout.
set -eu
cd -- "$(dirname -- "$0")/.."

sources() {
    find . \( -name build -o -name node_modules -o -name .git \) -prune -o -type f \( "$@" \) -print | sort
}

case $1 in
format)
    sources -name '*.[ch]' -o -name '*.cpp' -o -name '*.glsl' | xargs clang-format --dry-run --Werror
    ;;
tidy)
    # Nearly all of the time is the analyser's paths, so only a full run follows as many as it does by default.
    nodes=12000
    [ -z "${DIO_FULL-}" ] || nodes=225000
    sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$2/compile_commands.json" | grep -vF "$2/" | sort -u |
        tr '\n' '\0' | xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p "$2" --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=$nodes
    ;;
tidy_web)
    # The files that only a browser build compiles, read as wasm.
    sysroot=$(em-config CACHE)/sysroot
    find src/*/web src/map/view/web web -name '*.c' -exec sh -c 'sysroot=$1; shift; clang-tidy --quiet "$@" -- -fno-caret-diagnostics \
        --target=wasm32-unknown-emscripten --sysroot="$sysroot" -isystem "$sysroot/include/compat" -std=c11 -Wall -Wextra \
        -Wno-missing-field-initializers -D_XOPEN_SOURCE=700 -Iinclude -Isrc -Icli -isystem build/web/headers' sh "$sysroot" {} +
    ;;
eslint)
    node_modules/.bin/eslint --max-warnings 0 .
    sources -name "*.js" -o -name "*.d.ts" | xargs node_modules/.bin/prettier --check
    ;;
types)
    node_modules/.bin/tsc -p web
    node_modules/.bin/tsc -p bench
    ;;
shell)
    sources -name '*.sh' | xargs shellcheck -x dio .ci/run
    ;;
python)
    sources -name '*.py' | xargs flake8 --max-line-length 110
    mypy --strict --ignore-missing-imports --no-site-packages --cache-dir /dev/null cli/bake.py tools/*.py
    ;;
docs)
    python3 -B tools/check-docs.py
    python3 tools/examples.py . build/lint/examples
    clang-format --dry-run --Werror build/lint/examples/*.c
    ;;
*)
    echo "unknown linter: $1" >&2
    exit 2
    ;;
esac
