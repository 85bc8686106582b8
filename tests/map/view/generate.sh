#!/bin/sh
# generate.sh DIO FOLDER: the run that the view's tests share. A full run tests the continent.
set -eu
preset=regional-slice
[ -z "${DIO_FULL-}" ] || preset=continent
exec "$1" map generate --preset "$preset" -o "$2"
