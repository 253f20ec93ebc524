# shellcheck shell=bash
# Sourced by tools/play, tests/run and .ci/run: what the project needs installed, and how it builds.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

APT_GAME=(gcc g++ libc6-dev cmake ninja-build pkg-config libbullet-dev libcap-dev libcglm-dev libenet-dev
    libepoxy-dev libfontconfig-dev libuv1-dev gettext libjson-c-dev libpng-dev libqrencode-dev libsdl2-dev
    libsdl2-mixer-dev libsdl2-ttf-dev libsqlite3-dev libssl-dev libstb-dev libwebsockets-dev libegl1
    libutf8proc-dev libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri fonts-quicksand
    libfreetype-dev libraqm-dev fonts-mplus fonts-dejavu-core fonts-noto-ui-core fonts-wqy-microhei
    libassimp-dev libmeshoptimizer-dev fonts-noto-color-emoji libqhull-dev
    lib3mf-dev libzip-dev libavif-dev libdraco-dev librsvg2-dev libseccomp-dev libwebp-dev)
DNF_GAME="gcc gcc-c++ cmake ninja-build pkgconf bullet-devel cglm-devel enet-devel libepoxy-devel \
fontconfig-devel json-c-devel libpng-devel qrencode-devel SDL2-devel SDL2_ttf-devel openssl-devel \
stb_image-devel libwebsockets-devel isa-l-devel mesa-dri-drivers libuv-devel gettext sqlite-devel \
SDL2_mixer-devel utf8proc-devel freetype-devel libraqm-devel assimp-devel meshoptimizer-devel \
qhull-devel libavif-devel draco-devel librsvg2-devel libseccomp-devel libwebp-devel libzip-devel"
PACMAN_GAME="gcc cmake ninja pkgconf bullet cglm enet libepoxy fontconfig json-c libpng qrencode \
sdl2 sdl2_ttf openssl stb libwebsockets mesa libuv gettext sqlite sdl2_mixer libutf8proc freetype2 libraqm \
assimp meshoptimizer qhull libavif draco librsvg libseccomp libwebp libzip"
BREW_GAME="cmake ninja pkgconf bullet cglm enet libepoxy fontconfig json-c libpng qrencode sdl2 \
sdl2_ttf openssl libwebsockets isa-l libuv gettext sqlite sdl2_mixer utf8proc freetype libraqm assimp \
meshoptimizer qhull libavif draco librsvg webp libzip simde"
MSYS2_GAME=(gcc cmake ninja pkgconf bullet cglm enet libepoxy fontconfig json-c libpng qrencode SDL2 SDL2_ttf
    SDL2_mixer openssl stb libwebsockets libuv gettext-tools sqlite3 libutf8proc freetype libraqm assimp
    meshoptimizer qhull libavif draco librsvg libwebp libzip)
LIBRARIES=(bullet cglm libenet epoxy fontconfig json-c libpng libqrencode sdl2 SDL2_ttf openssl
    libwebsockets libuv sqlite3 SDL2_mixer libutf8proc freetype2 raqm assimp qhull_r
    libavif draco librsvg-2.0 libwebp libzip)

have() {
    command -v "$1" >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        echo "There is no sudo here. Run this as root, then try again: $*" >&2
        exit 1
    fi
}

# Installs those of the named Debian packages that are missing.
apt_install() {
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    as_root apt-get update -qq >&2 || echo "The package lists could not all be refreshed." >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

uses_apt() {
    have apt-get && have dpkg-query
}

# Elsewhere nothing is installed for the user; they are told what to run. The arguments are further
# packages for dnf, pacman and brew.
print_install_command() {
    echo "Some of what Korokoro needs is missing. Install it, then try again:" >&2
    if [ -n "${MINGW_PACKAGE_PREFIX:-}" ]; then
        echo "  pacman -S --needed ${MSYS2_GAME[*]/#/$MINGW_PACKAGE_PREFIX-}" >&2
        echo "  and turn on Windows' Developer Mode, as the build makes symbolic links" >&2
    elif have dnf; then
        echo "  sudo dnf install $DNF_GAME${1:+ $1}" >&2
    elif have pacman; then
        echo "  sudo pacman -S --needed $PACMAN_GAME${2:+ $2}" >&2
    elif have brew; then
        echo "  brew install $BREW_GAME${3:+ $3}" >&2
    else
        echo "  C and C++ compilers, CMake, pkg-config, stb_image, meshoptimizer, and: ${LIBRARIES[*]}" >&2
    fi
    exit 1
}

can_build_game() {
    have cc && have c++ && have cmake && have pkg-config && pkg-config --exists "${LIBRARIES[@]}"
}

# Installs the game's packages, and any others that are named, in one go.
apt_install_game() {
    local for_processor=(libsimde-dev)
    case $(dpkg --print-architecture) in
    amd64) for_processor=(libisal-dev) ;;
    arm64) for_processor+=(libisal-dev) ;;
    esac
    apt_install "${APT_GAME[@]}" "${for_processor[@]}" "$@"
}

uses_brew() {
    [ "$(uname)" = Darwin ] && have brew
}

# Homebrew has no stb_image, so that is taken from the source of its assimp.
brew_install_game() {
    local wanted prefix sources=$ROOT/build/brew-sources
    read -ra wanted <<<"$BREW_GAME"
    brew list --formula "${wanted[@]}" >/dev/null 2>&1 || brew install "${wanted[@]}" >&2
    find "$sources" -name stb_image.h 2>/dev/null | grep -q . || brew unpack --force --destdir "$sources" assimp >&2
    prefix=$(brew --prefix)
    CMAKE_INCLUDE_PATH=$(dirname "$(find "$sources" -name stb_image.h | head -n 1)")
    export CMAKE_INCLUDE_PATH CMAKE_PREFIX_PATH=$prefix
    # Homebrew keeps these out of the usual folders.
    export PKG_CONFIG_PATH=$prefix/opt/sqlite/lib/pkgconfig:$prefix/opt/openssl/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}

core_count() {
    getconf _NPROCESSORS_ONLN
}

# configure FOLDER [CMAKE OPTIONS]
configure() {
    local folder=$1
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && have ninja; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$ROOT" -B "$folder" --log-level=NOTICE "$@" >/dev/null
}

# build FOLDER [CMAKE --build OPTIONS]. Its output goes to standard error, to leave the game's alone.
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(core_count)" "$@" >&2
}

# build_sanitized TARGET...: with Clang, ASan and UBSan. The C tests and the fuzzers share it.
build_sanitized() {
    if uses_apt; then
        apt_install_game libcmocka-dev clang libclang-rt-dev
    fi
    CC=clang CXX=clang++ configure "$ROOT/build-sanitized" -DKOROKORO_TESTS=ON -DKOROKORO_WERROR=ON \
        -DKOROKORO_FUZZ=ON -DKOROKORO_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS=-O1 -DCMAKE_CXX_FLAGS=-O1
    build "$ROOT/build-sanitized" --target "$@"
}
