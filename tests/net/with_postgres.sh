#!/bin/sh
# with_postgres.sh COMMAND...: runs it with TEST_POSTGRES naming a new database, which listens on no port.
set -eu

programs=$(pg_config --bindir)
folder=$(mktemp -d)
as_owner() {
    if [ "$(id -u)" = 0 ]; then # PostgreSQL will not run as root
        (cd / && setpriv --reuid=postgres --regid=postgres --clear-groups "$@")
    else
        "$@"
    fi
}
trap 'as_owner "$programs/pg_ctl" -s -D "$folder/data" -m immediate stop; rm -rf "$folder"' EXIT
[ "$(id -u)" != 0 ] || chown postgres "$folder"
as_owner "$programs/initdb" -D "$folder/data" -U test -A trust -E UTF8 --locale=C --no-sync >/dev/null
as_owner "$programs/pg_ctl" -s -w -D "$folder/data" -l "$folder/log" -o "-k $folder -c listen_addresses=" start
TEST_POSTGRES="postgresql:///postgres?host=$folder&user=test" "$@"
