# shellcheck shell=bash
# Debian's sources and foreign packages, fetched into $CACHE from the mirror that this machine uses.
# apt gets lists of its own there, so the machine's are left alone. With $SUITE set, they are
# that release's.

cache_apt() {
    local apt=$CACHE/apt${SUITE:+-$SUITE}
    apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$apt/lists" -o "Dir::State::status=$apt/status" \
        -o "Dir::Cache=$apt" -o "APT::Architecture=${APT_ARCHITECTURE:-amd64}" \
        -o "APT::Architectures=${APT_ARCHITECTURE:-amd64}" -o "APT::Sandbox::User=$(id -un)" \
        -o Debug::NoLocking=1 "$@"
}

# Once in a run, and only if something has to be fetched.
update_lists() {
    local apt=$CACHE/apt${SUITE:+-$SUITE}
    [ "${fresh_lists:-}" != "$apt" ] || return 0
    mkdir -p "$apt/lists/partial" "$apt/archives/partial"
    touch "$apt/status"
    # shellcheck disable=SC2016 # apt expands them
    apt-get indextargets --format '$(REPO_URI) '"${SUITE:-\$(RELEASE)} main" 'Origin: Debian' \
        'Component: main' ${SUITE:+'Label: Debian'} | sort -u | sed 's|.*|deb &\ndeb-src &|' >"$apt/sources.list"
    if [ ! -s "$apt/sources.list" ]; then
        echo "tools/cross builds from Debian's sources: run it on Debian, after apt-get update." >&2
        exit 1
    fi
    cache_apt update
    fresh_lists=$apt
}

# Leaves a source package, with Debian's patches, in $CACHE/sources/NAME.
fetch_source() {
    [ ! -d "$CACHE/sources/$1" ] || return 0
    update_lists
    local scratch=$CACHE/sources/.fetching
    rm -rf "$scratch"
    mkdir -p "$scratch"
    (cd "$scratch" && cache_apt source --only-source --download-only "$1" >/dev/null &&
        dpkg-source --no-check --extract ./*.dsc unpacked >/dev/null 2>&1)
    mv "$scratch/unpacked" "$CACHE/sources/$1"
    rm -rf "$scratch"
}

# unpack_packages FOLDER PACKAGE...: those of $APT_ARCHITECTURE, with all that they depend on.
unpack_packages() {
    local folder=$1 apt=$CACHE/apt package
    shift
    update_lists
    cache_apt install --yes --download-only --no-install-recommends "$@" >/dev/null
    mkdir -p "$folder"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder"
        rm "$package"
    done
}
