# shellcheck shell=sh
# Set-up shared by ./dio and the scripts that it starts. They set $root first. All output goes to stderr.
: "${root:?}"

say() {
    printf 'dio: %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo: $*"
    fi
}

# need_packages GROUP...: installs whatever is missing from those groups in packages.txt.
need_packages() {
    wanted=$(for group; do sed -n "s/^$group //p" "$root/tools/packages.txt"; done | tr '\n' ' ')
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        [ -d "$root/build" ] || say "there is no apt here; install your system's equivalents of: $wanted"
        return 0
    fi
    # shellcheck disable=SC2086 # a list of package names
    present=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' $wanted 2>/dev/null || true)
    missing=
    for package in $wanted; do
        case " $present" in
        *" installed:$package "*) ;;
        *) missing="$missing $package" ;;
        esac
    done
    [ -n "$missing" ] || return 0
    say "installing$missing"
    as_root apt-get update -qq >&2 || say "apt-get update failed; trying the package lists already here"
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 $missing >&2 </dev/null || die "could not install$missing"
}

# Debian's Emscripten is packaged for Debian's Python, which also starts sooner than a version manager's shim.
if [ -f /etc/debian_version ] && [ -x /usr/bin/python3 ]; then
    export EMSDK_PYTHON="${EMSDK_PYTHON:-/usr/bin/python3}"
fi

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    log=$1
    shift
    "$@" >"$log" 2>&1 || {
        cat "$log" >&2
        die "failed: $*"
    }
}

# build PRESET TARGET...: brings targets up to date. Runs that overlap take turns.
build() (
    preset=$1
    shift
    folder=$root/build/$preset
    mkdir -p "$folder"
    exec 9>"$folder/lock"
    ! command -v flock >/dev/null || flock 9
    # A checkout that was moved or copied has a cache that names its old place.
    if [ ! -f "$folder/build.ninja" ] ||
        ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        say "building ($preset); the first time takes a minute or two"
        rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
        if [ "$preset" = web ]; then
            quietly "$folder/log" emcmake cmake -S "$root" --preset web
        else
            quietly "$folder/log" cmake -S "$root" --preset "$preset"
        fi
    fi
    if [ -t 2 ] && ! ninja -C "$folder" -n "$@" | grep -q 'no work to do'; then
        ninja -C "$folder" "$@" >&2 || die "the build failed"
    else
        quietly "$folder/log" ninja -C "$folder" "$@"
    fi
)

# need_npm: installs the JavaScript packages, when the lock file is newer than they are.
need_npm() (
    if ! command -v npm >/dev/null; then
        need_packages npm
    fi
    mkdir -p "$root/build"
    exec 9>"$root/build/npm.lock"
    ! command -v flock >/dev/null || flock 9
    if ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed"; then
        say "installing JavaScript packages"
        cd "$root" && quietly "$root/build/npm.log" npm ci --no-audit --no-fund --ignore-scripts
        cp "$root/package-lock.json" "$root/node_modules/.installed"
    fi
)
