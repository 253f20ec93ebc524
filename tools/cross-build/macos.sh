# shellcheck shell=bash
# tools/cross macos: zig carries macOS's C headers, and the libraries' headers are this machine's.
# No macOS library can be had on Linux, so nothing is linked. An argument is a pattern for the paths.

if ! have zig; then
    echo "tools/cross macos needs zig on the PATH: conda-forge has it." >&2
    exit 77
fi
apt_install_game jq libsimde-dev
configure "$ROOT/build"

# Takes one of the build's own commands, and runs it for macOS.
compile() {
    local word words flags=() language=cc
    eval "words=($1)"
    for word in "${words[@]:1:${#words[@]}-5}"; do
        case $word in
        -O* | -Werror) ;;
        /usr/include*) flags[-1]=-idirafter flags+=("$word") ;;
        *) flags+=("$word") ;;
        esac
    done
    # The C++ library would find Linux's own types among the headers for this machine's processor.
    if [[ ${words[-1]} == *.cpp ]]; then
        language=c++
    else
        flags+=(-idirafter "/usr/include/$(cc -dumpmachine)")
    fi
    zig "$language" -target aarch64-macos "${flags[@]}" -w -Werror=implicit-function-declaration \
        -I"$ROOT/game/physics/sse" -DSDL_DISABLE_IMMINTRIN_H \
        -idirafter /usr/include -c "${words[-1]}" -o /dev/null
}
export -f compile
export ROOT

# shellcheck disable=SC2016 # jq and the inner shell expand them
jq -j --arg root "$ROOT" --arg only "${1:-}" \
    'unique_by(.file)[] | select(.file | ltrimstr($root) | test("^/(common|game|remote|tools)/") and (test("/tests/") | not) and test($only))
     | .command + "\u0000"' "$ROOT/build/compile_commands.json" |
    xargs -0 -n 1 -P "$(core_count)" bash -c 'compile "$1"' bash
echo "Every source file compiles for macOS."
