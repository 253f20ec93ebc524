# shellcheck shell=bash
# Builds libraries from Debian's sources into $PREFIX, with the CMake toolchain $TOOLCHAIN.

# library SOURCE_PACKAGE RECIPE [ARGUMENTS]: runs the recipe in an empty folder, with $source set,
# unless it has been run just so before.
library() {
    local name=$1 stamp=$CACHE/built/$1 wanted
    shift
    wanted="$* $(declare -f "$1" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Building $name" >&2
    fetch_source "$name"
    local source=$CACHE/sources/$name work=$CACHE/work/$name log=$CACHE/work/$name.log
    rm -rf "$work"
    mkdir -p "$work" "$CACHE/built" "$PREFIX"/{bin,include,lib/pkgconfig,licences}
    # Inside a condition, bash would ignore the recipe's failures.
    (cd "$work" && "$@") >"$log" 2>&1 &
    if ! wait $!; then
        tail -n 30 "$log" >&2
        echo "$name did not build. All of its output is in $log." >&2
        exit 1
    fi
    cp "$source/debian/copyright" "$PREFIX/licences/$name.txt"
    rm -rf "$work"
    echo "$wanted" >"$stamp"
}

# shellcheck disable=SC2154 # `library` sets $source
with_cmake() {
    cmake -S "$source${SUBFOLDER:+/$SUBFOLDER}" -B . -G Ninja --toolchain "$TOOLCHAIN" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=ON \
        -DBUILD_TESTING=OFF "$@"
    cmake --build . --parallel "$(core_count)"
    cmake --install .
}

with_meson() {
    meson setup . "$source" --cross-file "${TOOLCHAIN%.cmake}.meson" --prefix "$PREFIX" --libdir lib \
        --wrap-mode nodownload --buildtype plain -Doptimization=2 -Dauto_features=disabled "$@"
    meson install
}

# describe NAME VERSION LIBS [CFLAGS]: a pkg-config file, for a library that installs none.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s %s\nCflags: -I%s %s\n' "$1" "$1" "$2" \
        "$PREFIX/lib" "$3" "$PREFIX/include" "${4:-}" >"$PREFIX/lib/pkgconfig/$1.pc"
}

# build_bullet COMPILER: in double precision, and with no fused multiply-adds, so that it plays the
# same rounds as Debian's does on x86-64.
build_bullet() {
    printf '%s\0' "$source"/src/bt{BulletDynamics,BulletCollision,LinearMath}All.cpp |
        xargs -0 -n 1 -P "$(core_count)" "$1" -c -O2 -fPIC -ffp-contract=off -DNDEBUG \
            -DBT_USE_DOUBLE_PRECISION -I"$source/src"
    "$("$1" -dumpmachine)-ar" rcs "$PREFIX/lib/libbullet.a" ./*.o
    mkdir -p "$PREFIX/include/bullet"
    (cd "$source/src" && find . -name '*.h' -exec cp --parents -t "$PREFIX/include/bullet" {} +)
    describe bullet-float64 "$(cat "$source/VERSION")" -lbullet "-I$PREFIX/include/bullet -DBT_USE_DOUBLE_PRECISION"
}
