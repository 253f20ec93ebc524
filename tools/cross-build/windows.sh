# shellcheck shell=bash
# tools/cross windows: the libraries, the programs, and the zip.

# shellcheck source=tools/cross-build/windows-libraries.sh
source "$HERE/windows-libraries.sh"

# With --check, only the platform layer is compiled and linted, which needs libuv's headers alone.
if [ "${1:-}" = --check ]; then
    apt_install gcc-mingw-w64-x86-64-posix clang-tidy dpkg-dev
    fetch_source libuv1
    cd "$ROOT/common" || exit
    files=(platform/*.c platform/windows/*.c platform/windows/program/*.c)
    mapfile -t flags < <(sed 's/^/-D/' platform/windows/definitions.txt)
    flags+=(-std=c17 -D_XOPEN_SOURCE=700 -I. -isystem "$CACHE/sources/libuv1/include" -include platform/windows/libc.h)
    "$MINGW-gcc-posix" -fsyntax-only -Wall -Wextra -Wshadow -Wmissing-prototypes -Werror "${flags[@]}" "${files[@]}"
    clang-tidy --quiet platform/windows/{,program/}*.c -- --target="$MINGW" "${flags[@]}" 2>&1 |
        { grep -v 'warnings\{0,1\} generated\.$' || true; }
    exit
fi

apt_install_game g++-mingw-w64-x86-64-posix libz-mingw-w64-dev libutfcpp-dev dpkg-dev gperf make meson nasm tcl zip
export PKG_CONFIG_LIBDIR=$PREFIX/lib/pkgconfig PKG_CONFIG_PATH=
# Windows' own strtod and printf round wrongly, and a level's numbers must read the same everywhere.
CFLAGS=-D__USE_MINGW_ANSI_STDIO=1 CXXFLAGS="-D__USE_MINGW_ANSI_STDIO=1 -isystem $PREFIX/include" build_windows_libraries

folder=$ROOT/build-windows
configure "$folder" --toolchain "$TOOLCHAIN" -DKOROKORO_WERROR="${KOROKORO_WERROR:-OFF}"
build "$folder"

name=korokoro-$(sed -n 's/^set(KOROKORO_VERSION \(.*\))$/\1/p' "$ROOT/common/project.cmake")
unpacked=$folder/$name
rm -rf "$unpacked" "$unpacked-windows.zip"
cmake --install "$folder" --prefix "$unpacked" --strip >/dev/null
rm -r "$unpacked"/share/{applications,icons,systemd}

# Each DLL that it names and that is not Windows' own, and then those that they name.
add_libraries_of() {
    local needed found
    for needed in $("$MINGW-objdump" -p "$1" | sed -n 's/.*DLL Name: //p'); do
        found=$(find "$PREFIX"/{bin,lib} "/usr/$MINGW/lib" "/usr/lib/gcc/$MINGW/"*-posix -maxdepth 1 -iname "$needed" -print -quit)
        if [ -n "$found" ] && [ ! -f "$unpacked/bin/$needed" ]; then
            "$MINGW-strip" -o "$unpacked/bin/$needed" "$found"
            add_libraries_of "$found"
        fi
    done
}
for program in "$unpacked"/bin/*.{exe,dll}; do
    add_libraries_of "$program"
done

# The fonts that Windows lacks. It has its own for the other scripts, and for emoji.
mkdir "$unpacked"/{licences,share/korokoro/fonts}
cp "$PREFIX"/licences/* "$unpacked/licences"
cp "$ROOT"/{LICENSE,NOTICE} /usr/share/common-licenses/{Apache-2.0,BSD,GPL-2,GPL-3,LGPL-2.1,MPL-2.0} "$unpacked/licences"
for package in fonts-quicksand fonts-mplus fonts-dejavu-core gcc-mingw-w64-base mingw-w64-common; do
    cp "/usr/share/doc/$package/copyright" "$unpacked/licences/$package.txt"
done
dpkg -L fonts-quicksand fonts-mplus fonts-dejavu-core |
    grep -E '/(Quicksand-Bold|Mplus1-Bold|DejaVuSans-Bold)\.[ot]tf$' | xargs cp -t "$unpacked/share/korokoro/fonts"

(cd "$folder" && zip -qr "$name-windows.zip" "$name")
echo "$unpacked-windows.zip"
