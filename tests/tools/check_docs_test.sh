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
    printf '%b\n' "$1" >"$tree/README.md"
    said=$(python3 -B "$check" "$tree" 2>&1) && status=0 || status=$?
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

# block LANGUAGE TEXT
block() {
    printf '[a](docs/a.md)\n~~~%s\n%s\n~~~' "$1" "$2" | tr '~' '`'
}
loose='README.md:3: nothing compiles this C'
says "$(block c '#include <a.h>\nint main(void) {}')" ''
says "$(block c 'void dio_real(void);')" ''
says "$(block c 'int count;')" "$loose"
says "$(block '' 'dio_real();')" "$loose"

mkdir "$tree/include/diorama"
echo '/* As dio_real does: docs/a.md. */' >"$tree/include/diorama/b.h"
says '[a](docs/a.md)' ''
touch "$tree/include/diorama/diorama.h"
echo '/* As dio_gone does: diorama/c.h. */' >"$tree/include/diorama/b.h"
says '[a](docs/a.md)' 'include/diorama/b.h: the code has no dio_gone
include/diorama/b.h: there is no diorama/c.h
include/diorama/b.h: diorama.h does not include it'
