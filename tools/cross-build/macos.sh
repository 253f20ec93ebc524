# shellcheck shell=bash
# tools/cross macos: zig carries macOS's C headers, and the libraries' headers are this machine's.
# No macOS library can be had on Linux, so nothing is linked.

if ! have zig; then
    echo "tools/cross macos needs zig on the PATH: conda-forge has it." >&2
    exit 77
fi
apt_install_game jq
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
    [[ ${words[-1]} != *.cpp ]] || language=c++
    zig "$language" -target aarch64-macos "${flags[@]}" -w -Werror=implicit-function-declaration \
        -idirafter /usr/include -idirafter "/usr/include/$(cc -dumpmachine)" -c "${words[-1]}" -o /dev/null
}
export -f compile

jq -j --arg root "$ROOT" \
    'unique_by(.file)[] | select(.file | ltrimstr($root) | test("^/(common|game|remote|tools)/") and (test("/tests/") | not))
     | .command + "\u0000"' "$ROOT/build/compile_commands.json" |
    xargs -0 -n 1 -P "$(core_count)" bash -c 'compile "$1"' bash
echo "Every source file compiles for macOS."
