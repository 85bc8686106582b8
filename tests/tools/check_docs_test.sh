#!/bin/sh
# The manual's check passes a sound page, and names each kind of mistake.
set -eu

check=$(cd -- "$(dirname -- "$0")/../../tools" && pwd)/check-docs.py
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir "$tree/docs" "$tree/include"
echo 'void dio_real(void);' >"$tree/include/a.h"
echo '## One, and --two' >"$tree/docs/a.md"

# says README PROBLEM
says() {
    echo "$1" >"$tree/README.md"
    said=$(python3 "$check" "$tree" 2>&1) && status=0 || status=$?
    if [ "$said" != "$2" ] || [ "$status" != "$((${#2} > 0))" ]; then
        echo "'$1' should give '$2', but gave status $status and: $said" >&2
        exit 1
    fi
}

says '[dio_real](docs/a.md#one-and---two)' ''
says '[dio_gone](docs/a.md)' 'README.md: the code has no dio_gone'
says '[a](docs/a.md#three)' 'README.md: the link to docs/a.md#three leads nowhere'
says '[a](docs/a.md) [b](b.md)' 'README.md: the link to b.md leads nowhere'
says 'Nothing' 'docs/a.md: no page links to it'
