#!/bin/sh
# lint.sh format|tidy|shell [BUILD FOLDER]: runs one linter over the whole checkout.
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
    sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$2/compile_commands.json" | grep -vF "$2/" | sort -u |
        tr '\n' '\0' | xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p "$2" --extra-arg=-fno-caret-diagnostics
    ;;
shell)
    sources -name '*.sh' | xargs shellcheck -x dio .ci/run
    ;;
python)
    sources -name '*.py' | xargs flake8 --max-line-length 110
    ;;
*)
    echo "unknown linter: $1" >&2
    exit 2
    ;;
esac
