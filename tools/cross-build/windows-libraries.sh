# shellcheck shell=bash disable=SC2154 # `library` sets $source
# Every library that the Windows build needs, in the order that they need each other.

MINGW=x86_64-w64-mingw32

# static_library NAME [FLAGS] SOURCES...
static_library() {
    local name=$1
    shift
    "$MINGW-gcc-posix" -O2 -c -I"$PREFIX/include" "$@"
    "$MINGW-ar" rcs "$PREFIX/lib/lib$name.a" ./*.o
}

# Debian has zlib for MinGW ready built, but not the minizip that assimp wants.
build_zlib() {
    cp "/usr/$MINGW/lib/zlib1.dll" "$PREFIX/bin"
    cp "/usr/$MINGW/lib/libz.dll.a" "$PREFIX/lib"
    cp "/usr/$MINGW/include/"{zlib,zconf}.h "$source"/contrib/minizip/{unzip,ioapi}.h "$PREFIX/include"
    describe zlib 1.2.13 -lz
    static_library minizip "$source"/contrib/minizip/{unzip,ioapi}.c
    describe minizip 1.2.13 "-lminizip -lz"
}

build_enet() {
    static_library enet -I"$source/include" "$source"/*.c
    cp -r "$source/include/enet" "$PREFIX/include"
    describe libenet 1.3 "-lenet -lws2_32 -lwinmm"
}

# Debian's own name for the import library is not the one that its pkg-config file gives.
build_libuv() {
    with_cmake -DLIBUV_BUILD_TESTS=OFF
    describe libuv "$(sed -n 's/^Version: //p' "$PREFIX/lib/pkgconfig/libuv.pc")" "-luv -lws2_32"
}

build_qhull() {
    static_library qhull_r "$source"/src/libqhull_r/*.c
    mkdir -p "$PREFIX/include/libqhull_r"
    cp "$source"/src/libqhull_r/*.h "$PREFIX/include/libqhull_r"
    describe qhull_r 8.0 -lqhull_r
}

build_sqlite() {
    env -u CFLAGS -u CPPFLAGS "$source/configure" --disable-tcl
    make sqlite3.c
    static_library sqlite3 sqlite3.c
    cp sqlite3.h "$PREFIX/include"
    describe sqlite3 "$(cat "$source/VERSION")" -lsqlite3
}

build_openssl() {
    "$source/Configure" mingw64 CC=gcc-posix --cross-compile-prefix="$MINGW-" --prefix="$PREFIX" \
        --libdir=lib no-{tests,module,legacy,engine,cms,ct,ts,srp,cmp,dtls,comp}
    make -j "$(core_count)" build_libs
    make install_dev install_runtime_libs
}

build_raqm() {
    local flags
    read -ra flags < <(pkg-config --cflags freetype2 harfbuzz fribidi)
    static_library raqm "${flags[@]}" "$source/src/raqm.c"
    cp "$source"/src/raqm{,-version}.h "$PREFIX/include"
    describe raqm 0.7 "-lraqm $(pkg-config --libs freetype2 harfbuzz fribidi)" "${flags[*]}"
}

build_expat() {
    SUBFOLDER=expat with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF \
        -DEXPAT_DTD=OFF -DCMAKE_C_FLAGS=-DXML_DTD=1 # Debian's patches need a value there, and CMake gives none
}

# Both are headers alone. librsvg would need Rust, GLib, Cairo and Pango.
copy_nanosvg() {
    find "$source" -name 'nanosvg*.h' -exec cp -t "$PREFIX/include" {} +
}

copy_headers() {
    (cd /usr/include && cp -rL --remove-destination "$@" "$PREFIX/include")
}

# Only the decoder, which is a third of the work.
build_draco() {
    cmake -S "$source" -B . --toolchain "$TOOLCHAIN"
    find "$source"/src/draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' \
        ! -name '*encod*' ! -name '*test*' -print0 |
        xargs -0 -n 4 -P "$(core_count)" "$MINGW-g++-posix" -O1 -DNDEBUG -c -I. -I"$source/src"
    "$MINGW-ar" rcs "$PREFIX/lib/libdraco.a" ./*.o
    (cd "$source/src" && find draco -name '*.h' -exec cp --parents -t "$PREFIX/include" {} +)
    cp draco/draco_features.h "$PREFIX/include/draco"
    mkdir -p "$PREFIX/lib/cmake/draco"
    echo "# assimp asks for this, and uses it only for glTF." >"$PREFIX/lib/cmake/draco/draco-config.cmake"
}

# The formats of game/level/model/formats.c, and those that korokoro-bench writes.
build_assimp() {
    mkdir -p "$source/code/res"
    echo "1 RCDATA {0}" >"$source/code/res/assimp.rc" # Debian leaves it out
    with_cmake -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_SHARED_LINKER_FLAGS="-L$PREFIX/lib" \
        -DASSIMP_BUILD_{TESTS,ZLIB,ASSIMP_TOOLS,ALL_IMPORTERS_BY_DEFAULT}=OFF \
        -DASSIMP_{BUILD_ALL_EXPORTERS_BY_DEFAULT,WARNINGS_AS_ERRORS,BUILD_MINIZIP}=OFF \
        -DASSIMP_BUILD_{FBX,OBJ,STL,PLY,COLLADA,3DS,X}_IMPORTER=ON -DASSIMP_BUILD_{OBJ,STL,PLY}_EXPORTER=ON
}

# It spells Windows' headers with capitals, which MinGW's files lack, and declares Windows' types
# itself wherever the compiler is GCC. Its DLL links two of its files twice.
build_lib3mf() {
    sed -i -E 's/#include <(Windows|Objidl)\.h>/\L&/' "$source"/Include/Common/{,Platform/}*.h
    sed -i 's/#ifdef __GNUC__/#if 0/' "$source/Include/Common/Platform/NMR_WinTypes.h"
    with_cmake -DLIB3MF_TESTS=OFF -DUSE_INCLUDED_{ZLIB,LIBZIP}=OFF -DCMAKE_UNITY_BUILD{=ON,_BATCH_SIZE=40} \
        -DCMAKE_INSTALL_INCLUDEDIR=include/lib3mf -DCMAKE_CXX_STANDARD_LIBRARIES="-L$PREFIX/lib -lzip -lz -lole32" \
        -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--allow-multiple-definition
}

build_isal() {
    make -C "$source" -f Makefile.unx -j "$(core_count)" arch=mingw CC="$MINGW-gcc-posix" AS=nasm DEBUG= \
        O="$PWD" lib_name="$PREFIX/lib/libisal.a" lib
    mkdir -p "$PREFIX/include/isa-l"
    cp "$source"/include/*.h "$PREFIX/include/isa-l"
    describe libisal 2.30 -lisal
}

build_windows_libraries() {
    library zlib build_zlib
    library libpng1.6 with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF
    library json-c with_cmake -DBUILD_STATIC_LIBS=OFF -DDISABLE_WERROR=ON
    library utf8proc with_cmake
    library libuv1 build_libuv
    library cglm with_cmake
    library enet build_enet
    library qhull build_qhull
    library meshoptimizer with_cmake -DBUILD_SHARED_LIBS=OFF
    library qrencode with_cmake -DWITH_TOOLS=OFF -DWITHOUT_PNG=ON
    library libzip with_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
    library lib3mf build_lib3mf
    library libisal build_isal
    library libepoxy with_meson -Dtests=false -Dglx=no -Degl=no -Dx11=false
    library libsdl2 with_cmake -DSDL_{STATIC,TEST}=OFF
    library libsdl2-mixer with_cmake -DSDL2MIXER_{SAMPLES,CMD,FLAC,MOD,MP3,MIDI,OPUS,VORBIS,VENDORED}=OFF
    library freetype with_cmake -DFT_DISABLE_{HARFBUZZ,BROTLI,BZIP2}=ON
    library harfbuzz with_meson -Dfreetype=enabled -Dtests=disabled
    library fribidi with_meson -Ddocs=false
    library raqm build_raqm
    library expat build_expat
    library fontconfig with_meson
    library libsdl2-ttf with_cmake -DSDL2TTF_{SAMPLES,VENDORED}=OFF -DSDL2TTF_HARFBUZZ=OFF
    library sqlite3 build_sqlite
    library openssl build_openssl
    # On Windows, Debian 12's version can watch only 63 connections.
    SUITE=trixie library libwebsockets with_cmake -DDISABLE_WERROR=ON -DLWS_WITH_{STATIC,MINIMAL_EXAMPLES}=OFF \
        -DLWS_WITHOUT_TESTAPPS=ON
    library bullet build_bullet "$MINGW-g++-posix"
    library libstb copy_headers stb
    library utfcpp copy_headers utf8.h utf8
    library libsdl2-image copy_nanosvg
    library libwebp with_cmake \
        -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
    library dav1d with_meson -Denable_{asm,tools,tests}=false
    library libavif with_cmake -DAVIF_CODEC_DAV1D=ON -DAVIF_ENABLE_WERROR=OFF
    library draco build_draco
    library assimp build_assimp
}
