# shellcheck shell=bash
# tools/cross arm64: Debian's own arm64 libraries, but for Bullet, which Debian builds with fused
# multiply-adds there. Its arguments go to cmake --build.

apt_install cmake ninja-build pkg-config gettext dpkg-dev g++-aarch64-linux-gnu qemu-user-static
sysroot=$CACHE/root
PREFIX=$sysroot/usr
export KOROKORO_CROSS_PREFIX=$PREFIX APT_ARCHITECTURE=arm64
if [ ! -f "$CACHE/unpacked" ]; then
    unpack_packages "$sysroot" libstdc++-12-dev libcglm-dev libuv1-dev libjson-c-dev libpng-dev libstb-dev \
        libutf8proc-dev libassimp-dev libmeshoptimizer-dev libqhull-dev libavif-dev libdraco-dev \
        librsvg2-dev libseccomp-dev libwebp-dev libcmocka-dev libsimde-dev
    # An absolute link would lead out of the root, to this machine's own libraries.
    find "$sysroot" -type l -lname '/*' -printf '%p\0%l\0' | while read -rd '' link && read -rd '' target; do
        ln -sfn "$sysroot$target" "$link"
    done
    touch "$CACHE/unpacked"
fi
library bullet build_bullet aarch64-linux-gnu-g++

export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_PATH=
export PKG_CONFIG_LIBDIR=$PREFIX/lib/pkgconfig:$PREFIX/lib/aarch64-linux-gnu/pkgconfig:$PREFIX/share/pkgconfig
configure "$ROOT/build-arm64" --toolchain "$TOOLCHAIN" -DKOROKORO_SIM_ONLY=ON -DKOROKORO_TESTS=ON
build "$ROOT/build-arm64" "$@"
